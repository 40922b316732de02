"""A stand-in for a browser's push service, on loopback. It decrypts what it is sent, as a browser would."""

import json
import os
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

HANGS = "hangs"


def _base64url(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


class Inbox:
    """One subscription. The service gives it `answers` in turn, and then 201."""

    def __init__(self, endpoint, answers):
        self.answers, self.received = list(answers), []
        """Each is the request's headers, and its decrypted body."""
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": _base64url(point), "auth": _base64url(self._auth)}
        self.subscription = {"endpoint": endpoint, "keys": keys}

    @property
    def messages(self):
        return [json.loads(body) for _, body in self.received]

    def receive(self, headers, body):
        self.received.append((headers, http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth)))
        return self.answers.pop(0) if self.answers else 201


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path not in service.inboxes:
            return service.strays.append(self.path)
        answer = service.inboxes[self.path].receive(self.headers, body)
        if answer == HANGS:
            return service.released.wait()
        self.send_response(answer)
        self.send_header("Location", "/redirected")
        self.send_header("Retry-After", "3600" if answer == 429 else "0")
        self.send_header("Content-Length", "0")
        return self.end_headers()

    def do_GET(self):
        self.do_POST()

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.inboxes, self.strays, self.released = {}, [], Event()
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.settings = {"GIN_RUMMY_PUSH": "on", "GIN_RUMMY_TEST_PUSH_PORT": str(self.server_port)}
        Thread(target=self.serve_forever, daemon=True).start()

    def inbox(self, *answers):
        path = f"/send/{len(self.inboxes)}?token=a%2bb"
        return self.inboxes.setdefault(path, Inbox(self.url + path, answers))

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()
