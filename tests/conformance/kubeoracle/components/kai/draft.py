"""A scenario for KAI while a family draws it. No two things in it tie where KAI would go by chance."""

from collections.abc import Sequence

from ... import Json, objects
from ...dice import Dice
from ...play.draft import Draft
from .installation import SCHEDULER, VERSIONS

GPU = "nvidia.com/gpu"
NAMESPACE = "ml"
QUEUE_LABEL = "kai.scheduler/queue"
_PRIORITIES = {"train": 50, "build-preemptible": 75, "build": 100, "inference": 125}
"""The classes that the Helm chart installs."""
_UNLIMITED = {"quota": -1, "limit": -1, "overQuotaWeight": 1}


class KaiDraft(Draft):
    step = 900
    """How long it goes on after the last submission."""

    def __init__(self, dice: Dice) -> None:
        super().__init__(dice)
        for name, value in _PRIORITIES.items():
            self.priority_class(name, value)
        self.now = 10
        self.grace = dice.pick(0, 0, 30)
        self.submissions: list[int] = []
        """The time of each workload."""

    @property
    def next_name(self) -> str:
        """Names are in the order of submission, which is how workloads of one instant tie."""
        return f"w{len(self.submissions) + 1:02}"

    def later(self) -> None:
        self.now += self.dice.randint(100, 300)

    def sometimes_ends(self, probability: float) -> int:
        return self.dice.randint(300, 1500) if self.dice.chance(probability) else 0

    def add_at(self, at: int, obj: Json) -> Json:
        if at:
            objects.annotate(obj, "stowage/submit-at", f"{at}s")
        self.manifests.append(obj)
        return obj

    def custom(self, kind: str, name: str, spec: Json, at: int = 0) -> Json:
        namespace = NAMESPACE if kind == "PodGroup" else ""
        return self.add_at(at, objects.custom(VERSIONS[kind], kind, name, namespace, spec=spec))

    def priority_class(self, name: str, value: int) -> None:
        self.manifests.append(objects.new("PriorityClass", name, value=value))

    def node(self, gpus: int, cpu: int = 64, memory: int = 81559, at: int = 0, labels: Json | None = None) -> Json:
        """`memory` is that of each GPU, in MiB."""
        room = {"cpu": str(cpu), "memory": "512Gi", "pods": "110", **({GPU: str(gpus)} if gpus else {})}
        cards = {f"{GPU}.count": str(gpus), f"{GPU}.memory": str(memory)} if gpus else {}
        return self.add_at(at, objects.node(f"n{len(self.named('Node'))}", room, cards | (labels or {})))

    def nodes(self, sizes: Sequence[int], at: int = 0) -> int:
        """Gives the number of GPUs."""
        for gpus in sizes:
            self.node(gpus, at=at)
        return sum(sizes)

    def queue(self, name: str, parent: str = "", quota: float = -1, limit: float = -1, weight: int = 1) -> Json:
        """A second younger than its last sibling, since queues of one age tie at random."""
        age = sum(each["spec"].get("parentQueue", "") == parent for each in objects.of_kind("Queue", self.manifests))
        gpu = {"quota": quota, "limit": limit, "overQuotaWeight": weight}
        spec: Json = {"resources": {"gpu": gpu, "cpu": dict(_UNLIMITED), "memory": dict(_UNLIMITED)}}
        return self.custom("Queue", name, spec | ({"parentQueue": parent} if parent else {}), age)

    def one_queue(self, quota: int = -1, limit: int = -1) -> str:
        self.queue("d0")
        self.queue("q0", "d0", quota, limit)
        return "q0"

    def tree(self, gpus: int, limits: float = 0.0) -> list[str]:
        """Two to four leaves under one department or two. Quotas add up to the cluster, or less."""
        dice = self.dice
        departments = ["d0", "d1"][: dice.pick(1, 2)]
        leaves = [f"q{number}" for number in range(dice.randint(1 + len(departments), 2 + len(departments)))]
        for name in departments:
            quota = -1 if len(departments) == 1 else dice.randint(gpus // 4, gpus // 2)
            limit = dice.randint(gpus // 2, gpus - 1) if dice.chance(limits) else -1
            self.queue(name, "", quota, limit, dice.pick(1, 1, 2, 3))
        for number, name in enumerate(leaves):
            quota = dice.randint(0, gpus // len(leaves))
            limit = quota + dice.randint(1, 4) if dice.chance(limits) else -1
            parent = departments[number % len(departments)]
            queue = self.queue(name, parent, quota, limit, dice.pick(0, 1, 1, 1, 2, 2, 3))
            if dice.chance(0.15):
                queue["spec"]["priority"] = dice.pick(50, 200)
        return leaves

    def template(self, gpus: int, cpu: int = 1, priority: str = "", annotations: Json | None = None) -> Json:
        requests = {"cpu": str(cpu), "memory": "4Gi", **({GPU: str(gpus)} if gpus else {})}
        spec: Json = {"schedulerName": SCHEDULER, "terminationGracePeriodSeconds": self.grace}
        spec["containers"] = [objects.container("main", requests)]
        spec |= {"priorityClassName": priority} if priority else {}
        return {"metadata": {"labels": {"app": self.next_name}, "annotations": annotations or {}}, "spec": spec}

    def job(self, queue: str, template: Json, pods: int = 1, least: int = 1, duration: int = 0) -> Json:
        template["spec"]["restartPolicy"] = "Never"
        spec = {"parallelism": pods, "completions": pods, "backoffLimit": 1000, "template": template}
        job = self._workload("Job", queue, spec, duration)
        if least > 1:
            objects.annotate(job, "kai.scheduler/batch-min-member", str(least))
        return job

    def deployment(self, queue: str, template: Json, pods: int) -> Json:
        spec = {"replicas": pods, "selector": {"matchLabels": {"app": self.next_name}}, "template": template}
        return self._workload("Deployment", queue, spec, 0)

    def pod(self, queue: str, template: Json, duration: int = 0) -> Json:
        pod = self._workload("Pod", queue, {**template["spec"], "restartPolicy": "Never"}, duration)
        for key in ("labels", "annotations"):
            pod["metadata"][key] |= template["metadata"][key]
        return pod

    def fill(self, queue: str, gpus: int, priorities: Sequence[str]) -> None:
        """Work of all shapes, for about so many GPUs."""
        while gpus > 0:
            size, pods = self.dice.pick(1, 2, 2, 4), self.dice.randint(1, 3)
            template = self.template(size, priority=self.dice.choice(priorities))
            if (kind := self.dice.pick("elastic", "gang", "pod", "serve")) == "pod":
                pods = 1
                self.pod(queue, template)
            elif kind == "serve":
                self.deployment(queue, template, pods)
            else:
                self.job(queue, template, pods, pods if kind == "gang" else 1)
            gpus -= size * pods
            self.later()

    def _workload(self, kind: str, queue: str, spec: Json, duration: int) -> Json:
        obj = self.add(objects.new(kind, self.next_name, NAMESPACE, {QUEUE_LABEL: queue}, spec=spec))
        self.submissions.append(self.now)
        if duration:
            objects.annotate(obj, "stowage/duration", f"{duration}s")
        return obj
