"""Kueue's scenarios: a few queues, and a dozen Jobs or edits, one at a time."""

import copy
import json
from dataclasses import dataclass
from functools import partial
from typing import Any

from ... import Json, objects
from ...dice import Dice
from ...objects import HOSTNAME
from ...play.draft import Draft
from ...play.played import drawn
from .installation import GROUP, VERSION
from .player import KueuePlayer

GPU = "nvidia.com/gpu"
BLOCK, RACK, FLAVOR = "example.com/block", "example.com/rack", "example.com/flavor"
_CPU_FLAVORS = ("owned", "rented")
_PRIORITIES = {"low": 10, "mid": 50, "high": 100}


@dataclass(frozen=True)
class _Mix:
    """Each number is the chance of a feature."""

    queues: tuple[int, int] = (2, 3)
    flavors: tuple[int, int] = (1, 1)
    cohort: float = 1
    tree: float = 0
    limits: float = 0.2
    strict: float = 0.15
    within_queue: float = 0
    reclaim: float = 0
    borrow_within: float = 0
    cpu: float = 0.2
    partial: float = 0
    topology: float = 0
    two_groups: float = 0
    edits: float = 0
    fair: bool = False


_MIXES = {
    "quota": _Mix(queues=(1, 2), cohort=0, strict=0.5, cpu=0.8),
    "cohort": _Mix(queues=(2, 4), tree=0.5, limits=0.5, strict=0.3),
    "priority": _Mix(queues=(1, 1), cohort=0, within_queue=1, strict=0.3, cpu=0.5),
    "reclaim": _Mix(tree=0.4, within_queue=0.5, reclaim=0.9),
    "borrow-within": _Mix(tree=0.3, within_queue=0.5, reclaim=1, borrow_within=0.9),
    "fungibility": _Mix(queues=(2, 2), flavors=(2, 3), within_queue=0.7, reclaim=0.7, borrow_within=0.2),
    "fair-sharing": _Mix(queues=(3, 3), tree=0.5, limits=0.1, within_queue=0.5, reclaim=0.9, fair=True),
    "partial": _Mix(queues=(1, 2), flavors=(1, 2), within_queue=0.5, reclaim=0.5, partial=0.7),
    "groups": _Mix(queues=(1, 2), flavors=(1, 2), within_queue=0.7, reclaim=0.7, cpu=1, two_groups=1),
    "edits": _Mix(queues=(2, 2), cohort=0.7, limits=0, within_queue=0.5, reclaim=0.5, edits=0.4),
    "topology": _Mix(queues=(1, 1), cohort=0, strict=0.1, cpu=0, topology=1),
    "topology-preempt": _Mix(queues=(1, 2), flavors=(1, 2), within_queue=0.9, reclaim=0.7, cpu=0, topology=1),
}


def _kueue(kind: str, name: str, **fields: Any) -> Json:
    return objects.custom(VERSION, kind, name, **fields)


def _node(name: str, labels: dict[str, str], gpus: int) -> Json:
    return objects.node(name, {"cpu": "256", "memory": "2Ti", GPU: str(gpus), "pods": "110"}, labels)


def _pod_spec(requests: dict[str, str]) -> Json:
    return {"restartPolicy": "Never", "containers": [objects.container("main", requests)]}


class _Queues(Draft):
    step = 100
    """Longer than a grace period, and in all shorter than Kueue's timeout for pods to be ready."""

    def __init__(self, mix: _Mix, dice: Dice) -> None:
        super().__init__(dice)
        self.mix, self.chance, self.pick = mix, dice.chance, dice.pick
        self.flavors = [f"f{index}" for index in range(dice.randint(*mix.flavors))]
        self.queues = [f"q{index}" for index in range(dice.randint(*mix.queues))]
        self.has_cohort = len(self.queues) > 1 and self.chance(mix.cohort)
        self.has_topology = self.chance(mix.topology)
        self.levels = self.pick([BLOCK, RACK, HOSTNAME], [BLOCK, RACK, HOSTNAME], [RACK, HOSTNAME], [BLOCK, RACK])
        self.covers_cpu = self.chance(mix.cpu)
        self.tainted = self.flavors[-1] if len(self.flavors) > 1 and self.chance(0.25) else None
        self.has_two_groups = self.chance(mix.two_groups)
        self.gpus: dict[str, int] = {}
        self.editable: list[Json] = []
        self.manifests += self.cluster()
        self.act()
        self.cut = 9 * self.step + 95 if self.continues else None

    def cluster(self) -> list[Json]:
        found: list[Json] = []
        if self.mix.fair:
            sharing = {"preemptionStrategies": ["LessThanOrEqualToFinalShare", "LessThanInitialShare"]}
            found.append({"apiVersion": f"config.{VERSION}", "kind": "Configuration", "fairSharing": sharing})
        if self.has_topology:
            found.append(_kueue("Topology", "dc", spec={"levels": [{"nodeLabel": level} for level in self.levels]}))
        for flavor in self.flavors:
            found += [*self.nodes(flavor), self.flavor(flavor)]
        if self.has_two_groups:
            found += [_kueue("ResourceFlavor", name) for name in _CPU_FLAVORS]
        found += [_kueue("WorkloadPriorityClass", name, value=value) for name, value in _PRIORITIES.items()]
        cohorts = self.cohorts()
        leaves = [cohort["metadata"]["name"] for cohort in cohorts] or ["root"]
        for name in self.queues:
            local = _kueue("LocalQueue", name, spec={"clusterQueue": name})
            self.editable += [self.queue(name, self.pick(*leaves)), local]
        return found + cohorts + copy.deepcopy(self.editable)

    def nodes(self, flavor: str) -> list[Json]:
        """Without a topology there is always room, so that only quota decides."""
        if not self.has_topology:
            return [_node(flavor, {FLAVOR: flavor}, 256)]
        found: list[Json] = []
        size = self.pick(4, 4, 8)
        for block in range(2 if len(self.flavors) == 1 else 1):
            for rack in range(self.dice.randint(1, 2)):
                for index in range(self.dice.randint(1, 3)):
                    rack_name = f"{flavor}b{block}r{rack}"
                    labels = {FLAVOR: flavor, BLOCK: f"{flavor}b{block}", RACK: rack_name}
                    found.append(_node(f"{rack_name}n{index}", labels, size))
        self.gpus[flavor] = size * len(found)
        if HOSTNAME in self.levels and self.chance(0.4):
            spec = {**_pod_spec({GPU: self.pick("1", "2", "3")}), "nodeName": self.pick(*found)["metadata"]["name"]}
            found.append({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": f"squatter-{flavor}"}, "spec": spec})
        return found

    def flavor(self, name: str) -> Json:
        spec: Json = {"nodeLabels": {FLAVOR: name}}
        if self.has_topology:
            spec["topologyName"] = "dc"
        if name == self.tainted:
            spec["nodeTaints"] = [{"key": "spot", "value": "true", "effect": "NoSchedule"}]
        return _kueue("ResourceFlavor", name, spec=spec)

    def cohorts(self) -> list[Json]:
        if not self.has_cohort or not self.chance(self.mix.tree):
            return []
        found = []
        for name in ("root", "left", "right"):
            spec: Json = {} if name == "root" else {"parentName": "root"}
            if self.chance(0.5):
                spec["resourceGroups"] = self.groups((0, 1, 2), has_parent=name != "root")
            if self.mix.fair and name != "root":
                spec["fairSharing"] = {"weight": self.pick("1", "1", "2")}
            found.append(_kueue("Cohort", name, spec=spec))
        return found

    def groups(self, sizes: tuple[int, ...], has_parent: bool) -> list[Json]:
        flavors: list[Json] = []
        for flavor in self.flavors:
            nominal = self.pick(*sizes)
            if self.has_topology:
                nominal = int(self.gpus[flavor] * self.pick(0.75, 1, 1.5) / len(self.queues))
            gpu: Json = {"name": GPU, "nominalQuota": nominal}
            if has_parent and self.chance(self.mix.limits):
                gpu["borrowingLimit"] = self.pick(0, 2, 4)
            if has_parent and self.chance(self.mix.limits):
                gpu["lendingLimit"] = self.dice.randint(0, nominal)
            others = self.cpu_quotas() if self.covers_cpu and not self.has_two_groups else []
            flavors.append({"name": flavor, "resources": [gpu, *others]})
        groups = [flavors]
        if self.has_two_groups:
            pods = {"name": "pods", "nominalQuota": self.pick(4, 6, 20)}
            groups.append([{"name": name, "resources": [*self.cpu_quotas(), pods]} for name in _CPU_FLAVORS])
        return [{"coveredResources": [quota["name"] for quota in g[0]["resources"]], "flavors": g} for g in groups]

    def cpu_quotas(self) -> list[Json]:
        cpus = ("3", "4500m") if self.has_two_groups else ("6", "8500m", "12")
        return [
            {"name": "cpu", "nominalQuota": self.pick(*cpus)},
            {"name": "memory", "nominalQuota": self.pick("12Gi", "20G", "64Gi")},
        ]

    def queue(self, name: str, cohort: str) -> Json:
        mix = self.mix
        sizes: tuple[int, ...] = (8, 10, 12)
        if self.has_cohort:
            sizes = (0, 2, 2, 3, 4) if len(self.queues) > 2 else (3, 4, 5)
        if len(self.flavors) > 1:
            sizes = (2, 3, 4) if self.has_cohort else (4, 6)
        spec: Json = {"namespaceSelector": {}, "resourceGroups": self.groups(sizes, self.has_cohort)}
        if self.has_cohort:
            spec["cohortName"] = cohort
        if self.chance(mix.strict):
            spec["queueingStrategy"] = "StrictFIFO"
        preemption: Json = {}
        if self.chance(mix.within_queue):
            preemption["withinClusterQueue"] = self.pick("LowerPriority", "LowerPriority", "LowerOrNewerEqualPriority")
        if self.has_cohort and self.chance(mix.reclaim):
            preemption["reclaimWithinCohort"] = self.pick("Any", "Any", "LowerPriority")
            if self.chance(mix.borrow_within):
                threshold = self.pick({}, {}, {"maxPriorityThreshold": 10}, {"maxPriorityThreshold": 50})
                preemption["borrowWithinCohort"] = {"policy": "LowerPriority", **threshold}
        if preemption:
            spec["preemption"] = preemption
        if len(self.flavors) > 1:
            fungibility = {
                key: self.pick("MayStopSearch", "TryNextFlavor") for key in ("whenCanBorrow", "whenCanPreempt")
            }
            if set(fungibility.values()) == {"TryNextFlavor"}:
                fungibility["preference"] = self.pick("BorrowingOverPreemption", "PreemptionOverBorrowing")
            spec["flavorFungibility"] = fungibility
        if mix.fair:
            spec["fairSharing"] = {"weight": self.pick("1", "1", "2", "500m")}
        return _kueue("ClusterQueue", name, spec=spec)

    def act(self) -> None:
        deletable: list[str] = []
        greedy = self.pick(*self.queues)
        for step in range(1, 13):
            self.tick()
            if step > 3 and self.chance(self.mix.edits):
                self.do("apply", [self.edit()])
                continue
            if step > 7 and deletable and self.chance(0.25):
                name = deletable.pop(self.dice.randrange(len(deletable)))
                self.do("delete", {"apiVersion": "batch/v1", "kind": "Job", "name": name})
                continue
            # One queue begins by taking more than its share, and the later jobs matter more.
            early = step <= 5
            likely = [name for name in self.queues if (name == greedy) == early] or self.queues
            queue = self.pick(*likely) if self.chance(0.75) else self.pick(*self.queues)
            priority = self.pick("low", "low", "mid") if early else self.pick("low", "mid", "mid", "high", "high")
            job = self.add(self.job(f"j{step:02}", queue, priority))
            if self.chance(0.25):
                objects.annotate(job, "stowage/duration", f"{self.dice.randint(2, 6) * self.step + 37 + 3 * step}s")
            else:
                deletable.append(job["metadata"]["name"])

    def edit(self) -> Json:
        """Starts a queue that was stopped, stops one, or changes its quota."""
        stopped = [queue for queue in self.editable if queue["spec"].get("stopPolicy", "None") != "None"]
        queue = self.pick(*stopped) if stopped and self.chance(0.6) else self.pick(*self.editable)
        if queue in stopped:
            queue["spec"]["stopPolicy"] = "None"
        elif queue["kind"] == "LocalQueue" or self.chance(0.4):
            queue["spec"]["stopPolicy"] = self.pick("Hold", "HoldAndDrain")
        else:
            queue["spec"]["resourceGroups"][0]["flavors"][0]["resources"][0]["nominalQuota"] = self.pick(1, 3, 9, 14)
        return copy.deepcopy(queue)

    def job(self, name: str, queue: str, priority: str) -> Json:
        count, gpus = self.pick((1, 1), (1, 2), (2, 1), (1, 3), (1, 2), (2, 2), (1, 4), (3, 1), (1, 1), (1, 5))
        if self.mix.reclaim > 0.8 and self.chance(0.7):
            count, gpus = self.pick((1, 1), (1, 2), (1, 2), (2, 1), (1, 3))
        annotations: dict[str, str] = {}
        template: Json = {}
        if self.has_topology:
            count, gpus = self.pick((1, 4), (2, 2), (2, 4), (3, 1), (3, 2), (4, 1), (4, 2), (3, 4), (6, 2), (2, 3))
            template["metadata"] = {"annotations": self.topology_wish(count)}
        elif self.chance(self.mix.partial):
            count, gpus = self.pick((3, 1), (4, 1), (5, 1), (3, 2), (4, 2))
            annotations[f"{GROUP}/job-min-parallelism"] = str(self.dice.randint(1, count - 1))
        requests = {GPU: str(gpus)}
        if self.covers_cpu or self.chance(0.02):
            requests |= {"cpu": self.pick("500m", "1", "2", "2500m"), "memory": self.pick("1Gi", "2G", "3500Mi")}
        template["spec"] = _pod_spec(requests)
        if self.tainted and self.chance(0.6):
            template["spec"]["tolerations"] = [{"key": "spot", "operator": "Exists"}]
        if len(self.flavors) > 1 and self.chance(0.15):
            template["spec"]["nodeSelector"] = {FLAVOR: self.pick(*self.flavors)}
        labels = {f"{GROUP}/queue-name": queue, f"{GROUP}/priority-class": priority}
        if self.chance(self.mix.edits / 5):
            labels[f"{GROUP}/queue-name"] = "missing"
        completions = count + (1 if self.chance(0.1) and not self.has_topology else 0)
        return {
            "apiVersion": "batch/v1",
            "kind": "Job",
            "metadata": {"name": name, "labels": labels, "annotations": annotations},
            "spec": {"suspend": True, "parallelism": count, "completions": completions, "template": template},
        }

    def topology_wish(self, count: int) -> dict[str, str]:
        kind = self.pick("required", "required", "preferred", "preferred", "unconstrained", "implied")
        if kind == "implied":
            return {}
        if kind == "unconstrained":
            return {f"{GROUP}/podset-unconstrained-topology": "true"}
        depth = self.dice.randrange(len(self.levels))
        wish = {f"{GROUP}/podset-{kind}-topology": self.levels[depth]}
        below = self.levels[depth + 1 :]
        if below and count % 2 == 0 and self.chance(0.5):
            if len(below) > 1 and count == 4 and self.chance(0.5):
                layers = [{"topology": below[0], "size": 4}, {"topology": below[1], "size": 2}]
                wish[f"{GROUP}/podset-slice-required-topology-constraints"] = json.dumps(layers)
            else:
                wish[f"{GROUP}/podset-slice-required-topology"] = self.pick(*below)
                wish[f"{GROUP}/podset-slice-size"] = "2"
        return wish


FAMILIES = [drawn(name, partial(_Queues, mix), player=KueuePlayer) for name, mix in _MIXES.items()]
