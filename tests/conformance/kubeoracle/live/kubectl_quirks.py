"""Tests `stowctl snapshot` with real kubectls, against a mock of a proxy that serves two clusters."""

import json
import os
import subprocess
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, ClassVar

from .. import Json
from ..process import LOOPBACK

_PREFIX = "/k8s/clusters/c-1"
_KUBERC = """apiVersion: kubectl.config.k8s.io/v1beta1
kind: Preference
defaults:
- command: get
  options: [{name: output, default: wide}, {name: selector, default: a=b}, {name: show-labels, default: "true"}]
"""


class _Proxy(BaseHTTPRequestHandler):
    """The cluster at the root has the node `outer`, and the one under the prefix has `inner`."""

    paths: ClassVar[list[str]] = []
    faults: ClassVar[list[str]] = []  # For the next requests of nodes.

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def do_GET(self) -> None:
        self.paths.append(self.path)
        node = "inner" if self.path.startswith(_PREFIX) else "outer"
        path = self.path.removeprefix(_PREFIX).partition("?")[0]
        answers: dict[str, Json] = {
            "/version": {"gitVersion": "v1.34.0"},
            "/apis": {"groups": []},
            "/api/v1": {"resources": [{"kind": "Node", "name": "nodes", "verbs": ["list"]}]},
            "/api/v1/nodes": {"items": [{"metadata": {"name": node}}]},
            "/api/v1/configmaps": {"items": []},
        }
        fault = self.faults.pop(0) if self.faults and path == "/api/v1/nodes" else ""
        if fault == "hang up":
            return
        body = json.dumps(answers.get(path, {})).encode()
        self.send_response(500 if fault == "500" else 200 if path in answers else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:9] if fault == "cut" else body)


class KubectlQuirks(unittest.TestCase):
    stowctl: ClassVar[str]
    kubectls: ClassVar[list[str]]

    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        server = self.enterContext(ThreadingHTTPServer((LOOPBACK, 0), _Proxy))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        self.origin = f"http://{LOOPBACK}:{server.server_port}"
        (self.home / ".kube").mkdir()
        _Proxy.faults.clear()

    def nodes(self, kubectl: str, path: str) -> list[str]:
        config = {
            "current-context": "lab",
            "contexts": [{"name": "lab", "context": {"cluster": "lab"}}],
            "clusters": [{"name": "lab", "cluster": {"server": self.origin + path}}],
        }
        (self.home / ".kube/config").write_text(json.dumps({"apiVersion": "v1", "kind": "Config", **config}))
        file = self.home / "snapshot.json"
        environment = {"PATH": os.path.dirname(kubectl), "HOME": str(self.home)}
        _Proxy.paths.clear()
        command = [self.stowctl, "snapshot", "--output-file", str(file)]
        run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        self.assertEqual((run.returncode, run.stderr), (0, ""), kubectl)
        return [obj["metadata"]["name"] for obj in json.loads(file.read_text())["items"][1:]]

    def test_every_request_goes_under_the_path_of_the_server_once(self) -> None:
        for kubectl in self.kubectls:
            for path, node, count in ((_PREFIX, "inner", 1), (_PREFIX + "/", "inner", 1), ("/", "outer", 0)):
                self.assertEqual(self.nodes(kubectl, path), [node], kubectl)
                self.assertEqual({each.count(_PREFIX) for each in _Proxy.paths}, {count}, kubectl)

    def test_a_kuberc_does_not_break_it(self) -> None:
        for kubectl in self.kubectls:
            for policy in ("", "credentialPluginPolicy: DenyAll\n"):
                (self.home / ".kube/kuberc").write_text(_KUBERC + policy)
                self.assertEqual(self.nodes(kubectl, _PREFIX), ["inner"], kubectl)

    def test_a_passing_500_and_a_cut_connection_are_tried_again(self) -> None:
        for kubectl in self.kubectls:
            _Proxy.faults[:] = ["500", "cut", "hang up"]
            self.assertEqual((self.nodes(kubectl, ""), _Proxy.faults), (["outer"], []), kubectl)
