"""Builds a lifelike cluster under the real controllers, and saves what `kubectl get` prints for it."""

import argparse
import gzip
from pathlib import Path

from ..api import resource_of
from ..control_plane import WORKLOAD_CONTROLLERS, ControlPlane
from ..kubelets import settle
from ..live import installed_plane, showcase
from ..scheduler import Scheduler

_KINDS = (
    "DaemonSet Deployment DeviceClass Job Namespace Node Pod PodDisruptionBudget PriorityClass ReplicaSet "
    "ResourceClaim ResourceClaimTemplate ResourceQuota ResourceSlice RuntimeClass Service StatefulSet"
)
RESOURCES = ",".join(map(resource_of, _KINDS.split()))


def build_showcase(plane: ControlPlane) -> None:
    """The workload controllers must be running."""
    for obj in showcase.infrastructure():
        plane.api.create(obj)
    for namespace in showcase.NAMESPACES:
        plane.wait_for_service_account(namespace)
    with Scheduler(plane, {}):
        for obj in showcase.workloads():
            plane.api.create(obj)
            settle(plane.api)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")


def run(arguments: argparse.Namespace) -> int:
    directory = arguments.out
    directory.mkdir(parents=True, exist_ok=True)
    with installed_plane() as plane, plane.start_controllers(WORKLOAD_CONTROLLERS):
        build_showcase(plane)
        for form in ("yaml", "json"):
            path = directory / f"gpu-cluster.{form}.gz"
            text = plane.kubectl("get", RESOURCES, "-A", "-o", form, "--show-managed-fields")
            path.write_bytes(gzip.compress(text.encode(), mtime=0))
            print(f"{path}: {path.stat().st_size:,} bytes")
    return 0
