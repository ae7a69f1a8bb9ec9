"""Giving the scheduler one pod, and taking it away again without a trace."""

import time

from ... import Json, objects
from ...api import Api
from ...process import wait_for
from . import drivers
from .state import pod_references


def scheduled_condition(pod: Json) -> Json:
    return objects.condition(pod, "PodScheduled")


def submit(api: Api, group: list[Json], state: list[Json]) -> Json:
    """Creates the objects, of which the pod is the last, and returns the pod as its first attempt left it."""
    for obj in group[:-1]:
        made = api.create(obj)
        if obj["kind"] == "PersistentVolume" or "volumeName" in obj["spec"]:
            api.watch_until(made, lambda current: current["status"]["phase"] != "Pending")
    if has_volumes := "volumes" in group[-1]["spec"]:
        _wait_for_binder(api)
    pod = api.create(group[-1])
    if not has_volumes and not drivers.has_binding_conditions(state):
        return api.watch_until(pod, scheduled_condition)

    def attempted() -> Json | None:
        drivers.provision_volumes(api)
        for claim in claims_of(api, pod):
            drivers.meet_binding_conditions(api, claim)
        current = api.get(pod)
        return current if scheduled_condition(current) else None

    return wait_for("an attempt", attempted, interval=0.1)


def _wait_for_binder(api: Api) -> None:
    """Nothing holds a pod back until the scheduler has seen its volumes, as it does for its ResourceClaims."""
    revision = ""
    while revision != (revision := api.revision()):
        time.sleep(0.15)


def claims_of(api: Api, pod: Json) -> list[Json]:
    uid = pod["metadata"]["uid"]
    return [claim for claim in api.items("ResourceClaim") if any(r["uid"] == uid for r in pod_references(claim))]


def withdraw(api: Api, group: list[Json], pod: Json) -> None:
    """Deletes what `submit` made and what was generated for the pod, and waits for shared claims to let go of it."""
    generated = [claim for claim in claims_of(api, pod) if "ownerReferences" in claim["metadata"]]
    provisioned = [drivers.volume_for(claim) for claim in objects.of_kind("PersistentVolumeClaim", group)]
    for obj in [*reversed(group), *generated, *provisioned]:
        api.remove(obj)
    wait_for("shared claims to be released", lambda: not claims_of(api, pod))
