"""What the watches have shown of one scenario, and the kubelets' part in it."""

import json
import random
import time
from collections import defaultdict
from dataclasses import dataclass

from .. import Json, kubelets, objects
from ..api import Api, allow_missing
from .scenario import annotation

_RESTLESS = {"conditions", "nominatedNodeName", "observedGeneration", "reservedFor"}


@dataclass
class PodLife:
    pod: Json
    owner: Json
    """The outermost workload, or the pod itself."""
    started_at: int | None = None
    ends_at: int | None = None
    ended_at: int | None = None
    told_at: int | None = None
    """To stop."""
    outcome: str = ""
    gone: bool = False

    @property
    def live(self) -> bool:
        return not self.outcome and self.told_at is None

    @property
    def phase(self) -> str:
        return self.outcome or ("Pending" if self.started_at is None else "Running")

    @property
    def node(self) -> str:
        return str(self.pod["spec"].get("nodeName", ""))


class Mirror:
    def __init__(self, api: Api) -> None:
        self.now = 0
        self.epoch = time.time() - 30 * 86400
        """When the clock started."""
        self.changes = 0
        """Counts what gives the scheduler something new to decide."""
        self.lives: dict[str, PodLife] = {}
        self.objects: defaultdict[str, dict[str, Json]] = defaultdict(dict)
        """By kind and name, those that exist."""
        self.dead_nodes: set[str] = set()
        self.not_ready_at: dict[str, int] = {}
        self._api = api

    def observe(self, obj: Json, gone: bool) -> None:
        name, known = obj["metadata"]["name"], self.objects[obj["kind"]]
        former = known.pop(name, None)
        if not gone:
            known[name] = obj
        self.changes += gone or not former or _essence(former) != _essence(obj)
        if obj["kind"] == "Pod":
            life = self.lives.setdefault(obj["metadata"]["uid"], PodLife(obj, obj))
            life.pod, life.owner = (
                obj,
                self._outermost(obj) if "ownerReferences" in life.owner["metadata"] else life.owner,
            )
            life.gone = gone
            self._run(life, gone)
        elif obj["kind"] == "Node" and objects.condition(obj, "Ready").get("status") == "Unknown":
            self.not_ready_at.setdefault(name, self.now)

    def waiting(self) -> list[Json]:
        return [life.pod for life in self.lives.values() if life.phase == "Pending" and not life.node]

    def pods_of(self, owner: str) -> list[PodLife]:
        return [life for life in self.lives.values() if life.owner["metadata"]["name"] == owner]

    def unit_of(self, pod: Json) -> str:
        """What the scheduler queues: the root of the pod's tree of groups, or the pod. As NAMESPACE/NAME."""
        group = self.objects["PodGroup"].get(pod["spec"].get("schedulingGroup", {}).get("podGroupName", ""))
        for _ in range(8):
            if group and (parent := group["spec"].get("parentCompositePodGroupName")):
                group = self.objects["CompositePodGroup"].get(parent)
        return objects.key(group or pod)

    def ends(self) -> dict[str, int]:
        """When each pod will end, by UID. A dead node's do not."""
        lives = [(uid, life) for uid, life in self.lives.items() if life.node not in self.dead_nodes]
        return {uid: life.ends_at for uid, life in lives if not life.outcome and life.ends_at is not None}

    def end_due(self) -> None:
        for uid, at in random.sample(list(self.ends().items()), len(self.ends())):
            if at <= self.now:
                self.end(self.lives[uid])

    def revive(self, node: str) -> None:
        self.dead_nodes.discard(node)
        for life in self.lives.values():
            if life.node == node and life.live:
                life.started_at = self.now if life.started_at is None else life.started_at
                kubelets.start(self._api, life.pod, self.epoch + life.started_at)

    def _outermost(self, obj: Json) -> Json:
        for owner in obj["metadata"].get("ownerReferences", []):
            metadata = {"name": owner["name"], "namespace": obj["metadata"]["namespace"]}
            seen = self.objects[owner["kind"]].get(owner["name"])
            with allow_missing():
                return self._outermost(seen or self._api.get({**owner, "metadata": metadata}))
        return obj

    def end(self, life: PodLife) -> None:
        life.outcome, life.ended_at = "Succeeded" if life.told_at is None else "Failed", self.now
        kubelets.end(self._api, life.pod, life.outcome)
        if life.told_at is not None:
            self._api.delete(life.pod)

    def _run(self, life: PodLife, gone: bool) -> None:
        if life.outcome:
            return
        if gone:
            life.outcome, life.ended_at = "Failed", self.now
            life.told_at = self.now if life.told_at is None else life.told_at
        elif "deletionTimestamp" in life.pod["metadata"]:
            grace = 0 if life.started_at is None else life.pod["metadata"]["deletionGracePeriodSeconds"]
            life.told_at = self.now if life.told_at is None else life.told_at
            life.ends_at = life.told_at + grace
            self.end_due()
        elif life.node and life.started_at is None and life.node not in self.dead_nodes:
            life.started_at = self.now
            if duration := annotation(life.pod, "duration") or annotation(life.owner, "duration"):
                life.ends_at = self.now + duration
            kubelets.start(self._api, life.pod, self.epoch + self.now)


def _essence(obj: Json) -> str:
    """All but what a waiting group can rewrite for ever."""
    status = {key: value for key, value in obj.get("status", {}).items() if key not in _RESTLESS}
    return json.dumps([obj.get("spec"), status, "deletionTimestamp" in obj["metadata"]], sort_keys=True)
