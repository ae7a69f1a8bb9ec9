"""Builds a lifelike cluster under the real controllers, and saves what `kubectl get` prints for it."""

import argparse
import gzip
import time
from datetime import datetime, timezone
from pathlib import Path

from .. import Json, gates, showcase
from ..api import KINDS, Api
from ..cluster import started_status
from ..control_plane import WORKLOAD_CONTROLLERS, ControlPlane, control_plane
from ..scheduler import Scheduler

_QUIET_SECONDS = 1.5
# Left out of the snapshot; DeviceTaintRule is not served by a cluster with default settings.
_OMITTED = {"DeviceTaintRule", "ServiceAccount"}
RESOURCES = ",".join(resource for kind, (_, resource, _) in KINDS.items() if kind not in _OMITTED)


def _start(api: Api, pod: Json) -> None:
    status = started_status(pod, datetime.now(timezone.utc))
    state = {
        "ready": True,
        "started": True,
        "restartCount": 0,
        "state": {"running": {"startedAt": status["startTime"]}},
    }
    status["containerStatuses"] = [{"name": c["name"], "image": c["image"], **state} for c in pod["spec"]["containers"]]
    api.patch(pod, {"status": status}, "status")


def _settle(api: Api) -> None:
    """Stands in for the kubelets, starting each bound pod, until no pod has changed for a while."""
    seen: set[str] = set()
    deadline = time.monotonic() + _QUIET_SECONDS
    while time.monotonic() < deadline:
        for pod in api.items("Pod"):
            if pod["metadata"]["resourceVersion"] not in seen:
                seen.add(pod["metadata"]["resourceVersion"])
                deadline = time.monotonic() + _QUIET_SECONDS
            if "nodeName" in pod["spec"] and pod["status"]["phase"] == "Pending":
                _start(api, pod)
        time.sleep(0.1)


def build_showcase(plane: ControlPlane) -> None:
    """The workload controllers must be running."""
    for obj in showcase.infrastructure():
        plane.api.create(obj)
    for namespace in showcase.NAMESPACES:
        plane.wait_for_service_account(namespace)
    with Scheduler(plane, gates.DEFAULTS, config=None, trace=False):
        for obj in showcase.workloads():
            plane.api.create(obj)
            _settle(plane.api)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")


def run(arguments: argparse.Namespace) -> int:
    directory = arguments.out
    directory.mkdir(parents=True, exist_ok=True)
    with control_plane() as plane, plane.start_controllers(WORKLOAD_CONTROLLERS):
        build_showcase(plane)
        for form in ("yaml", "json"):
            path = directory / f"gpu-cluster.{form}.gz"
            text = plane.kubectl("get", RESOURCES, "-A", "-o", form, "--show-managed-fields")
            path.write_bytes(gzip.compress(text.encode(), mtime=0))
            print(f"{path}: {path.stat().st_size:,} bytes")
    return 0
