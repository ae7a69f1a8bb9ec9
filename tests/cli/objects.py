"""Small Kubernetes objects, and a test case that gives them to stowctl. $STOWCTL is the program."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

STOWCTL = Path(os.environ.get("STOWCTL", "build/release/bin/stowctl")).resolve()
GPU = "nvidia.com/gpu"
STORED = "2026-01-01T00:00:00Z"

Object = dict[str, Any]


def stored(api_version: str, kind: str, name: str, labels: dict[str, str] | None = None, **rest: Any) -> Object:
    """`name` may be `namespace/name`."""
    namespace, _, name = name.rpartition("/")
    metadata = {"name": name, "labels": labels or {}, "creationTimestamp": STORED}
    return {
        "apiVersion": api_version,
        "kind": kind,
        "metadata": metadata | ({"namespace": namespace} if namespace else {}),
        **rest,
    }


def node(name: str, gpus: int = 8, labels: dict[str, str] | None = None, **spec: Any) -> Object:
    return stored("v1", "Node", name, labels, spec=spec, status={"allocatable": {"cpu": 64, "pods": 110, GPU: gpus}})


def pod_spec(gpus: int, resource: str = GPU, **spec: Any) -> Object:
    return {"containers": [{"name": "main", "resources": {"limits": {resource: gpus}}}], **spec}


def pod(name: str, gpus: int, message: str = "", resource: str = GPU, **spec: Any) -> Object:
    condition = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": message}
    status: Object = {"phase": "Running"} if "nodeName" in spec else {"conditions": [condition] if message else []}
    return stored("v1", "Pod", name, spec=pod_spec(gpus, resource, **spec), status=status)


def own(kind: str, name: str, **spec: Any) -> Object:
    return {"apiVersion": "stowage/v1", "kind": kind, "metadata": {"name": name}, "spec": spec}


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name: str, objects: list[Object]) -> str:
        (self.folder / name).write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}))
        return name

    def run_stowctl(self, *args: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [STOWCTL, *args], input="", cwd=self.folder, capture_output=True, text=True, timeout=60, check=False
        )

    def text(self, *args: str) -> str:
        run = self.run_stowctl(*args)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        return run.stdout

    def json(self, *args: str) -> Any:
        return json.loads(self.text(*args, "-o", "json"))

    def refusal(self, *args: str) -> str:
        run = self.run_stowctl(*args)
        self.assertEqual((run.returncode, run.stdout), (2, ""))
        return run.stderr
