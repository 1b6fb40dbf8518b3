import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from getpass import getuser
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

# Below the ports that the system hands to outgoing connections.
_PORTS = iter(range(20_000, 32_000))
_CLAIMS = Path(tempfile.gettempdir()) / f"inarow-ports-{getuser()}"
_held = []


def free_port():
    """A port that stays this process's, even while the server on it is down."""
    for port in _PORTS:
        claim = FileLock(_CLAIMS / str(port), timeout=0, thread_local=False)
        with suppress(Timeout, OSError), socket.socket() as probe:
            # Claimed first, so that no probe takes the port from a server that is restarting.
            claim.acquire()
            _held.append(claim)
            probe.bind(("127.0.0.1", port))
            return port
    raise OSError("No port is free.")


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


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
