"""Lets an unmodified scheduler hold one session at a time.

The last thing that a session does is to correct the status of each queue. The queue `root` is given a wrong one, and
this webhook refuses the correction, so that every session ends with a call here. The answer is withheld until the next
session is wanted.
"""

import json
import queue
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from ... import Json, OracleError
from ...add_on import webhook_at
from ...control_plane import ControlPlane
from ...process import LOOPBACK

SCHEDULER_USER = "volcano-scheduler"
_LONGEST_HOLD = 30
"""The most that the API server waits for a webhook."""


class Pacer:
    def __init__(self, plane: ControlPlane) -> None:
        self._certificate = plane.directory / "serving.crt"
        self._arrivals: queue.Queue[tuple[float, threading.Event]] = queue.Queue()
        self._held: tuple[float, threading.Event] | None = None
        arrivals = self._arrivals

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_POST(self) -> None:
                review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                released = threading.Event()
                arrivals.put((time.monotonic(), released))
                released.wait()
                review["response"] = {"uid": review.pop("request")["uid"], "allowed": False}
                body = json.dumps(review).encode()
                head = f"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
                self.wfile.write(head.encode() + body)

        class Server(ThreadingHTTPServer):
            def handle_error(self, *_: object) -> None:
                """A scheduler that is stopped leaves its call behind."""

        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self._certificate, self._certificate.with_suffix(".key"))
        self._server = Server((LOOPBACK, 0), Handler)
        self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        plane.api.apply(self._registration())

    def close(self) -> None:
        """After the scheduler has been stopped."""
        for _, released in [*filter(None, [self._held]), *self._arrivals.queue]:
            released.set()
        self._server.shutdown()
        self._server.server_close()

    def _registration(self) -> Json:
        rule = {"apiGroups": ["scheduling.volcano.sh"], "apiVersions": ["*"], "resources": ["queues/status"]}
        condition = f"request.name == 'root' && request.userInfo.username == '{SCHEDULER_USER}'"
        webhook = {
            "name": "pace.example.com",
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
            "timeoutSeconds": _LONGEST_HOLD,
            "rules": [{**rule, "operations": ["UPDATE"]}],
            "matchConditions": [{"name": "end-of-session", "expression": condition}],
            "clientConfig": webhook_at(self._server.server_port, "/", self._certificate),
        }
        header = {"apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingWebhookConfiguration"}
        return {**header, "metadata": {"name": "pace"}, "webhooks": [webhook]}

    def session(self) -> None:
        """Returns when one more session has ended."""
        if self._held:
            since, released = self._held
            released.set()
            if time.monotonic() > since + _LONGEST_HOLD - 1:
                raise OracleError("the scheduler could not be held for so long")
        try:
            self._held = self._arrivals.get(timeout=60)
        except queue.Empty:
            raise OracleError("the scheduler holds no sessions") from None
