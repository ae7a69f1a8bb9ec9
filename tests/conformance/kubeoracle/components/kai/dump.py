"""The cluster part-way through a play, as `kubectl get` would give it."""

import json
import time

from ... import Json, kubelets, objects
from ...control_plane import ControlPlane
from ...play.mirror import Mirror
from ...play.stage import PROBE
from .installation import RESERVATIONS, VERSIONS
from .timers import Timers

_BUILT_IN = (
    "PriorityClass Node DeviceClass ResourceSlice ResourceClaimTemplate ResourceClaim Deployment ReplicaSet Job Pod"
)


def dump(plane: ControlPlane, mirror: Mirror, timers: Timers, prefix: str) -> list[Json]:
    """Its timers and grace periods are made to agree with the virtual clock."""
    now, items = int(time.time()), []
    for kind in (*_BUILT_IN.split(), *VERSIONS):
        for obj in plane.api.items(kind, version=VERSIONS.get(kind, "")):
            metadata = obj["metadata"]
            if metadata["name"] == PROBE or not metadata.get("namespace", prefix).startswith((prefix, RESERVATIONS)):
                continue
            metadata.pop("managedFields", None)
            if kind == "PodGroup":
                for key, age in timers.ages(metadata["name"]).items():
                    objects.annotate(obj, key, kubelets.timestamp(now - age))
            life = mirror.lives.get(metadata["uid"])
            if life and life.told_at is not None and life.ends_at is not None:
                obj["spec"]["terminationGracePeriodSeconds"] = life.ends_at - mirror.now
            items.append(obj)
    taken = {"takenAt": kubelets.timestamp(now), "serverVersion": plane.programs.version}
    plain: list[Json] = json.loads(json.dumps(items).replace(prefix, ""))
    return [objects.custom("stowage/v1", "Snapshot", "cluster", spec=taken), *plain]
