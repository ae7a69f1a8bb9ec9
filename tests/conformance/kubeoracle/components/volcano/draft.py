"""The parts from which Volcano's scenarios are put together."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import yaml

from ... import Json, objects
from ...dice import Dice
from ...objects import custom as manifest
from ...play.draft import Draft
from ...play.scenario import Scenario
from .idleness import GROUP_NAME
from .installation import BATCH, CONFIG_KEY, SCHEDULING

GPU = "nvidia.com/gpu"
PLACING = "enqueue, allocate, backfill"
FIRST_TIER = ("priority", "gang", "conformance")
NODE_PLUGINS = ("predicates", "nodeorder", "binpack")
PRIORITIES = {"low": 10, "mid": 100, "high": 1000}
Plugin = str | Json


def pod_spec(cpu: float = 0, memory: int = 0, gpus: int = 0, **rest: object) -> Json:
    requests = {"cpu": f"{int(cpu * 1000)}m"} if cpu else {}
    requests |= {"memory": f"{memory}Gi"} if memory else {}
    requests |= {GPU: str(gpus)} if gpus else {}
    return {"containers": [objects.container("main", requests)], **rest}


def task(name: str, replicas: int, spec: Json, **rest: object) -> Json:
    return {"name": name, "replicas": replicas, "template": {"spec": {"restartPolicy": "Never", **spec}}, **rest}


class Cluster(Draft):
    """Workloads are named a, b, c... and come a minute apart, or together."""

    step = 60

    def __init__(self, dice: Dice) -> None:
        super().__init__(dice)
        self.chance, self.randint, self.sample = dice.chance, dice.randint, dice.sample
        self._names = list("abcdefghijkl")
        self._has_work = False
        if self.chance(0.15):
            dice.shuffle(self._names)

    def choice(self, options: Sequence[Any]) -> Any:
        return self.dice.choice(options)

    def scenario(self, name: str) -> Scenario:
        self.cut = self.now // self.step // 2 * self.step + 40 if self.continues else None
        return replace(super().scenario(name), until=self.now + 5 * self.step)

    def configure(self, actions: str, *tiers: Sequence[Plugin]) -> None:
        plugins = [{"plugins": [{"name": each} if isinstance(each, str) else each for each in tier]} for tier in tiers]
        data = {CONFIG_KEY: yaml.safe_dump({"actions": actions, "tiers": plugins}, sort_keys=False)}
        self.add(manifest("v1", "ConfigMap", "volcano-scheduler-configmap", "volcano-system", data=data))

    def node(self, name: str, cpu: int, memory: int, gpus: int, pods: int = 110, **labels: str) -> Json:
        allocatable = {"cpu": str(cpu), "memory": f"{memory}Gi", "pods": str(pods)} | ({GPU: str(gpus)} if gpus else {})
        return self.add(objects.node(name, allocatable, labels))

    def nodes(self, count: int, gpus: Sequence[int] = (4, 8), cpus: Sequence[int] = range(8, 25)) -> list[Json]:
        """No two alike, so that their scores seldom tie."""
        sizes = zip(self.sample(cpus, count), self.sample(range(24, 90), count), strict=True)
        return [self.node(f"n{index + 1}", *size, self.choice(gpus)) for index, size in enumerate(sizes)]

    def queue(self, name: str, **spec: object) -> Json:
        return self.add(manifest(SCHEDULING, "Queue", name, spec={"weight": 1, **spec}))

    def priority_classes(self) -> None:
        for name, value in PRIORITIES.items():
            self.add(manifest("scheduling.k8s.io/v1", "PriorityClass", name, value=value))

    def some_pod(self, gpus: Sequence[int] = (0, 1, 1, 2, 3), **rest: object) -> Json:
        return pod_spec(self.choice((0.5, 1, 2, 3, 5)), self.choice((0, 1, 4, 6, 14)), self.choice(gpus), **rest)

    def arrive(self, obj: Json, ends: float = 0, together: float = 0.4) -> Json:
        """With the chance `ends`, its pods finish after some minutes."""
        if self._has_work and not self.chance(together):
            self.tick()
        self._has_work = True
        annotations = obj["metadata"].setdefault("annotations", {})
        if self.chance(ends):
            annotations["stowage/duration"] = f"{self.choice((140, 200, 260))}s"
        return self.add(obj)

    def next_name(self) -> str:
        return self._names.pop(0)

    def job(self, tasks: list[Json], ends: float = 0, together: float = 0.4, **spec: object) -> Json:
        job = manifest(BATCH, "Job", self.next_name(), "ml", spec={"schedulerName": "volcano", **spec, "tasks": tasks})
        return self.arrive(job, ends, together)

    def workers(
        self, pod: Json, most: int = 4, elastic: float = 0.5, ends: float = 0, together: float = 0.4, **spec: object
    ) -> Json:
        """A Job of one task."""
        replicas = self.randint(1, most)
        least = self.randint(1, replicas) if self.chance(elastic) else replicas
        return self.job([task("w", replicas, pod)], ends, together, minAvailable=least, **spec)

    def pod_group(self, roles: dict[str, tuple[int, Json]], **spec: object) -> Json:
        """With bare pods, numbered across its roles."""
        name = self.next_name()
        group = self.arrive(manifest(SCHEDULING, "PodGroup", name, "ml", spec=spec))
        members = [(role, pod) for role, (count, pod) in roles.items() for _ in range(count)]
        for index, (role, pod) in enumerate(members):
            member = self.add(
                manifest("v1", "Pod", f"{name}-p-{index}", "ml", spec={"schedulerName": "volcano", **pod})
            )
            annotations = {**group["metadata"]["annotations"], GROUP_NAME: name}
            member["metadata"]["annotations"] = annotations | ({"volcano.sh/task-spec": role} if role else {})
            member["metadata"]["labels"] = {"app": name}
        return group

    def apply_later(self, obj: Json) -> None:
        self.tick()
        self.do("apply", [obj])

    def delete_later(self, obj: Json) -> None:
        names = {key: obj["metadata"][key] for key in ("name", "namespace") if key in obj["metadata"]}
        self.tick()
        self.do("delete", {"apiVersion": obj["apiVersion"], "kind": obj["kind"], **names})
