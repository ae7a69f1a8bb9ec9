"""What is done to nodes: their heartbeats, cordons and drains."""

import http
import time

from .. import Json, kubelets, objects
from ..api import Api, ApiError
from .mirror import Mirror

_DRAIN_RETRY = 5


def _node(name: str) -> Json:
    return objects.new("Node", name)


def _ready() -> Json:
    return {"conditions": [{"type": "Ready", "status": "True", "lastHeartbeatTime": kubelets.timestamp()}]}


class Nodes:
    def __init__(self, api: Api, mirror: Mirror) -> None:
        self._api, self._mirror = api, mirror
        self._draining: dict[str, int] = {}
        self._changes_at_last_drain = -1
        self._beat_at = 0.0

    def create(self, node: Json) -> Json:
        status = {"capacity": node["status"]["allocatable"], **_ready()}
        return self._api.create({**node, "status": status | node["status"]})

    def perform(self, verb: str, name: str) -> None:
        if verb == "failNode":
            self._renew(name)
            self._mirror.dead_nodes.add(name)
        elif verb == "repairNode":
            self._renew(name)
            self._api.patch(_node(name), {"status": _ready()}, "status")
            self._mirror.revive(name)
        else:
            self._api.patch(_node(name), {"spec": {"unschedulable": verb != "uncordon"}})
            self._draining.pop(name, None)
            if verb == "drain":
                self._draining[name] = self._mirror.now

    def beat(self) -> None:
        if time.monotonic() > self._beat_at + 1:
            self._beat_at = time.monotonic()
            for name in self._mirror.objects["Node"].keys() - self._mirror.dead_nodes:
                self._renew(name)

    def next_drain(self) -> list[int]:
        """kubectl asks every 5 s, but the answer can differ only after a change."""
        now, has_changed = self._mirror.now, self._mirror.changes != self._changes_at_last_drain
        return [now + _DRAIN_RETRY - (now - since) % _DRAIN_RETRY for since in self._draining.values() if has_changed]

    def drain(self) -> None:
        self._changes_at_last_drain = self._mirror.changes
        for name in list(self._draining):
            lives = [life for life in self._mirror.lives.values() if life.node == name and life.live]
            pods = sorted((life.pod for life in lives if life.owner["kind"] != "DaemonSet"), key=objects.key)
            if http.HTTPStatus.TOO_MANY_REQUESTS not in [self._evict(pod) for pod in pods]:
                del self._draining[name]

    def _evict(self, pod: Json) -> int:
        try:
            self._api.evict(pod)
        except ApiError as error:
            return error.status
        return http.HTTPStatus.CREATED

    def _renew(self, name: str) -> None:
        renewed = f"{kubelets.timestamp()[:-1]}.{time.time_ns() // 1000 % 10**6:06}Z"
        self._api.apply(objects.new("Lease", name, "kube-node-lease", spec={"renewTime": renewed}))
