import signal
import socket
import subprocess
from pathlib import Path


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Process:
    """A child process that logs to a file, and can be killed and started again."""

    def __init__(self, command, log, **options):
        self.command, self.log, self.options = list(map(str, command)), Path(log), options
        self.popen = None

    @property
    def pid(self):
        return self.popen.pid

    @property
    def output(self):
        return self.log.read_text()

    def start(self):
        with self.log.open("a") as log:
            self.popen = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                # A background shell hands its children an ignored SIGINT.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
                **self.options,
            )
        return self

    def assert_running(self):
        assert self.popen.poll() is None, f"{self.command} has exited:\n{self.output}"

    def stop(self, how=signal.SIGTERM):
        if self.popen is None:
            return None
        self.popen.send_signal(how)
        try:
            return self.popen.wait(20)
        finally:
            self.popen.kill()

    def kill(self):
        self.stop(signal.SIGKILL)

    def freeze(self):
        self.popen.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.popen.send_signal(signal.SIGCONT)
