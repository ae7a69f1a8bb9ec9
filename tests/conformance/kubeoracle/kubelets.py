"""Stands in for the kubelets, which the control plane lacks."""

import time
from datetime import datetime, timezone

from . import Json
from .api import Api, allow_missing
from .cluster import started_status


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


def tend(api: Api) -> set[str]:
    """Starts each bound pod, and ends each that is told to stop. Gives the pods' versions."""
    pods = api.items("Pod")
    for pod in pods:
        with allow_missing():
            if pod["metadata"].get("deletionGracePeriodSeconds"):
                api.delete(pod)
            elif "nodeName" in pod["spec"] and pod["status"]["phase"] == "Pending":
                _start(api, pod)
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
