"""Stands in for the kubelets, which the control plane lacks."""

import time

from . import Json
from .api import Api, allow_missing


def timestamp(at: float | None = None) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at))


def start(api: Api, pod: Json, at: float | None = None) -> None:
    """The scheduler ranks victims by the time that is given."""
    since = timestamp(at)
    state = {"ready": True, "started": True, "restartCount": 0, "state": {"running": {"startedAt": since}}}
    status = {
        "phase": "Running",
        "startTime": since,
        "conditions": [
            {"type": kind, "status": "True", "lastTransitionTime": since} for kind in ("Initialized", "Ready")
        ],
        "containerStatuses": [{"name": c["name"], "image": c["image"], **state} for c in pod["spec"]["containers"]],
    }
    with allow_missing():
        api.patch(pod, {"status": status}, "status", strategic=True)


def end(api: Api, pod: Json, phase: str) -> None:
    status = {"phase": phase, "conditions": [{"type": "Ready", "status": "False"}], "containerStatuses": None}
    with allow_missing():
        api.patch(pod, {"status": status}, "status", strategic=True)


def tend(api: Api) -> set[str]:
    """Starts each bound pod, and ends each that is told to stop. Gives the pods' versions."""
    pods = api.items("Pod")
    for pod in pods:
        if pod["metadata"].get("deletionGracePeriodSeconds"):
            api.delete(pod)
        elif "nodeName" in pod["spec"] and pod["status"]["phase"] == "Pending":
            start(api, pod)
    return {pod["metadata"]["resourceVersion"] for pod in pods}


def settle(api: Api, quiet_seconds: float = 1.5) -> None:
    """Tends the pods until none has changed for a while."""
    seen: set[str] = set()
    deadline = time.monotonic() + quiet_seconds
    while time.monotonic() < deadline:
        if (versions := tend(api)) != seen:
            seen = versions
            deadline = time.monotonic() + quiet_seconds
        time.sleep(0.1)
