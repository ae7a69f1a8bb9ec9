"""Scenarios for the controllers."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ... import Json, objects
from ...component import Experiment, Family
from ...dice import Dice
from ...play.draft import Draft
from ...play.played import drawn, experiment
from ...play.scenario import Scenario
from ...stowctl import Stowctl

_DRIVER = "gpu.example.com"
_GPU = "example.com/gpu"
_CASES = Path(__file__).parents[4] / "acceptance/cases/scheduler-observed"

_FIRST_RELEASE = {
    "selector-with-a-quoted-field": 37,
    "node-must-declare-a-feature": 36,
    "allocated-claims-score-too": 36,
}
"""An older one refuses the case, or meets a defect in it."""


def _device_gates(minor: int) -> dict[str, bool]:
    """Those for taints and extended resources that are not on by default."""
    early = ["DRADeviceTaints", "DRAExtendedResource"] if minor < 36 else []
    return dict.fromkeys(early + ["DRADeviceTaintRules"] * (minor < 37), True)


def _nodes(d: Draft, count: int, zones: int = 1) -> None:
    for index, cpu in enumerate(d.dice.sample(range(20, 90, 7), count)):
        room = {"cpu": str(cpu), "memory": f"{cpu * 4}Gi", "pods": "110"}
        d.add(objects.node(f"n{index}", room, {objects.ZONE: f"z{index % zones}"}))


def _on(node: str) -> Json:
    """A wish, so that a replacement can go elsewhere."""
    term = objects.nodes_with(objects.HOSTNAME, node)["nodeSelectorTerms"][0]
    wishes = [{"weight": 100, "preference": term}]
    return {"affinity": {"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": wishes}}}


def _workload(d: Draft, kind: str, name: str, replicas: int, pod: Json, image: str = "app:1", **more: Any) -> Json:
    spec: Json = {"containers": [objects.container("main", {"cpu": "1"}) | {"image": image}], **pod}
    template = {"metadata": {"labels": {"app": name}}, "spec": spec}
    if kind == "Pod":
        return d.new(kind, name, spec=spec) | {"metadata": {"name": name, "labels": {"app": name}}}
    if kind == "Job":
        spec["restartPolicy"] = "Never"
        return d.new(kind, name, spec={"parallelism": replicas, "template": template})
    size: Json = {} if kind == "DaemonSet" else {"replicas": replicas}
    return d.new(kind, name, spec={**size, "selector": {"matchLabels": {"app": name}}, "template": template, **more})


def _gpus(d: Draft, count: int, first: int = 0, **more: object) -> Json:
    devices = [{"name": f"gpu-{index}"} for index in range(first, count)]
    result = objects.resource_slice("n0", _DRIVER, devices)
    result["spec"]["pool"] |= more
    return result


def _claimant(d: Draft, name: str, request: Json, namespace: str = "default") -> None:
    pod = objects.pod(name, namespace=namespace)
    d.add(objects.attach_claim(pod, "gpu", objects.claim_spec(request), template=True))
    d.add(pod)


def _node_failure(dice: Dice) -> Draft:
    """Some nodes stop, perhaps most of a zone, and one may come back before or after its pods are evicted."""
    d = Draft(dice)
    _nodes(d, dice.randint(3, 6), zones=dice.pick(1, 1, 2))
    nodes = d.named("Node")
    failing = dice.sample(nodes, dice.pick(1, 1, 1, 2, len(nodes) - 1, len(nodes)))
    for name in "abcd":
        pod = _on(dice.choice(failing)) | {"terminationGracePeriodSeconds": dice.pick(0, 30, 30)}
        if dice.chance(0.5):
            stay = dice.pick({}, {"tolerationSeconds": 0}, {"tolerationSeconds": 60}, {"tolerationSeconds": 120})
            pod["tolerations"] = [
                {"key": "node.kubernetes.io/unreachable", "operator": "Exists", "effect": "NoExecute", **stay}
            ]
        d.add(_workload(d, dice.pick("Deployment", "Deployment", "StatefulSet", "Pod"), name, dice.randint(1, 2), pod))
    d.add(_workload(d, "DaemonSet", "agent", 0, {}))
    d.now = 60
    for node in failing:
        d.do("failNode", node)
    d.now = dice.pick(90, 300, 480)
    if dice.chance(0.5):
        d.do("repairNode", failing[0])
    d.now = 300
    return d


def _drain(dice: Dice) -> Draft:
    """A drain, against budgets of every form."""
    d = Draft(dice)
    _nodes(d, dice.randint(2, 3))
    for name in "abc":
        kind, replicas = dice.pick("Deployment", "Deployment", "StatefulSet", "Job", "Pod"), dice.randint(2, 4)
        d.add(_workload(d, kind, name, 1 if kind == "Job" else replicas, _on("n0")))
        for index in range(dice.pick(0, 1, 1, 1, 2)):
            limit = {dice.pick("minAvailable", "maxUnavailable"): dice.choice([0, 1, 1, 2, "50%", "100%"])}
            budget: Json = {"selector": {"matchLabels": {"app": name}}, **limit}
            d.add(d.new("PodDisruptionBudget", f"{name}{index}", spec=budget))
    d.tick()
    d.do("drain", "n0")
    d.tick()
    return d


def _quota(dice: Dice) -> Draft:
    """Claims and extended resources of one class, against a quota on either name."""
    d = Draft(dice)
    d.gates = _device_gates(dice.minor)
    _nodes(d, 1)
    d.add(d.new("DeviceClass", _DRIVER, spec={"extendedResourceName": _GPU} if dice.chance(0.85) else {}))
    d.add(_gpus(d, 16))
    implicit = f"deviceclass.resource.kubernetes.io/{_DRIVER}"
    names = [f"requests.{_GPU}", f"requests.{implicit}", f"{_DRIVER}.deviceclass.resource.k8s.io/devices"]
    hard = {name: str(dice.randint(2, 5)) for name in dice.some([*names, "count/resourceclaims.resource.k8s.io"], 1, 2)}
    d.add(d.new("ResourceQuota", "team", spec={"hard": hard}))
    for name in "abcde":
        d.tick()
        count = dice.pick(1, 1, 2)
        if resource := dice.pick("", "", _GPU, _GPU, implicit):
            d.add(objects.pod(name, {resource: str(count)}))
        else:
            _claimant(d, name, objects.request("gpu", _DRIVER, count=count))
    return d


def _device_eviction(dice: Dice) -> Draft:
    """A rule taints devices that are in use, with admin access too, and that may have left their slice."""
    d = Draft(dice)
    d.gates = _device_gates(dice.minor)
    _nodes(d, 1)
    d.add(objects.new("Namespace", "ops", labels={"resource.kubernetes.io/admin-access": "true"}))
    d.add(d.new("DeviceClass", _DRIVER, spec={}))
    d.add(_gpus(d, 4))
    for name in "abc":
        effect = dice.pick({}, {"effect": "NoExecute"}, {"effect": "NoSchedule"})
        tolerations = [{"key": "example.com/ill", "operator": "Exists", **effect}] if dice.chance(0.4) else []
        _claimant(d, name, objects.request("gpu", _DRIVER, tolerations=tolerations))
        d.tick()
    _claimant(d, "monitor", objects.request("gpu", _DRIVER, adminAccess=True, count=dice.randint(1, 3)), "ops")
    d.tick()
    if dice.chance(0.5):
        d.do("apply", [_gpus(d, 4, first=dice.randint(1, 2), generation=2)])
        d.tick()
    selector = dice.pick({"driver": _DRIVER}, {"pool": "n0", "device": "gpu-0"}, {"device": "gpu-1"}, {"pool": "other"})
    taint = {"key": "example.com/ill", "effect": dice.pick("NoExecute", "NoExecute", "NoExecute", "NoSchedule")}
    d.add(d.new("DeviceTaintRule", "ill", spec={"deviceSelector": selector, "taint": taint}))
    return d


def _rollout(dice: Dice) -> Draft:
    """A new image for a StatefulSet and for a Deployment."""
    d = Draft(dice)
    _nodes(d, 2)
    rolling = {"maxUnavailable": dice.choice([1, 2, 3, "50%"]), "partition": dice.pick(0, 0, 1)}
    surge = {"maxSurge": dice.choice([1, 2, "25%"]), "maxUnavailable": dice.choice([0, 1, "50%"])}
    plans: list[tuple[str, int, Json]] = [
        (
            "StatefulSet",
            dice.randint(3, 5),
            {
                "updateStrategy": {"rollingUpdate": rolling},
                "podManagementPolicy": dice.pick("Parallel", "OrderedReady"),
            },
        ),
        ("Deployment", dice.randint(2, 5), {"strategy": dice.choice([{"rollingUpdate": surge}, {"type": "Recreate"}])}),
    ]
    for kind, replicas, more in plans:
        d.add(_workload(d, kind, kind.lower(), replicas, {}, **more))
    d.tick()
    d.do("apply", [_workload(d, kind, kind.lower(), replicas, {}, "app:2", **more) for kind, replicas, more in plans])
    return d


def _cases(dice: Dice, stowctl: Stowctl) -> list[Experiment]:
    """The small cases of what 1.37 was seen to do, on each release. That shows in which each change began."""
    paths = [path for path in sorted(_CASES.glob("*.yaml")) if "# refuse:" not in path.read_text() and dice.index == 0]
    shares = dict.fromkeys(["DRAConsumableCapacity", "DRAPartitionableDevices"] * (dice.minor < 36), True)
    cases = [Scenario.from_case(path) for path in paths if _FIRST_RELEASE.get(path.stem, 0) <= dice.minor]
    playable = [case for case in cases if all(case.gates.values())]
    return [
        experiment(replace(case, gates=_device_gates(dice.minor) | shares | case.gates), stowctl) for case in playable
    ]


FAMILIES = [
    drawn("node-failure", _node_failure),
    drawn("drain", _drain),
    drawn("quota", _quota),
    drawn("device-eviction", _device_eviction),
    drawn("rollout", _rollout),
    Family("cases", _cases, since=35, seeded=False),
]
