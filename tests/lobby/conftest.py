import socketserver
import threading

import pytest


class Smtp(socketserver.StreamRequestHandler):
    def handle(self):
        if self.server.fault == "hangs up":
            return
        self.wfile.write(b"220 Ready\r\n")
        for line in self.rfile:
            verb, answer = line[:4].decode().upper(), b"250 OK"
            if verb == self.server.fault:
                answer = b"550 No"
            elif verb == "DATA":
                self.wfile.write(b"354 Go on\r\n")
                self.server.mails.append(b"".join(iter(self.rfile.readline, b".\r\n")).decode())
            elif verb == "QUIT":
                answer = b"221 Bye"
            self.wfile.write(answer + b"\r\n")


@pytest.fixture
def smtp(settings):
    """Bound, but refusing connections until `start` is called."""
    with socketserver.TCPServer(("127.0.0.1", 0), Smtp, bind_and_activate=False) as server:
        server.server_bind()
        settings.INAROW_MAIL_ENABLED = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        thread = threading.Thread(target=server.serve_forever, args=[0.01])

        def start(fault=None):
            server.fault = fault
            if not thread.is_alive():
                server.server_activate()
                thread.start()

        server.mails, server.start = [], start
        yield server
        if thread.is_alive():
            server.shutdown()
