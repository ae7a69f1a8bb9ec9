"""Karpenter's scenarios. No two prices are equal, since the provider draws among equals."""

import copy

from ... import Json, objects
from .draft import Fleet, families, one_of, pod_spec, prefers
from .karpenter import NODE_CLASS, VERSION, KarpenterPlayer
from .pools import CAPACITY_TYPE, INSTANCE_TYPE

_SHAPES = [(2, 8, 0), (4, 8, 0), (4, 32, 0), (8, 32, 0), (16, 32, 0), (16, 128, 0), (32, 128, 0), (64, 256, 0)]
_GPU_SHAPES = [(8, 32, 1), (48, 192, 4), (96, 768, 8)]
_KEEP = "karpenter.sh/do-not-disrupt"


def _types(d: Fleet, count: int, gpu_count: int = 0, has_spot: bool = False) -> dict[str, Json]:
    d.autoscaler["model"] = "Karpenter"
    pools = {}
    for cpu, memory, gpus in d.dice.sample(_SHAPES, count) + d.dice.sample(_GPU_SHAPES, gpu_count):
        name = f"{'g' if gpus else 'c'}{cpu}m{memory}"
        price = round((cpu * 0.03 + memory * 0.004 + gpus * 1.5) * d.dice.uniform(0.8, 1.25), 4)
        spot = {"spot": {"pricePerHour": round(price * d.dice.uniform(0.3, 0.7), 4)}} if has_spot else {}
        pools[name] = d.pool(name, cpu, memory, gpus, pricePerHour=price, labels={INSTANCE_TYPE: name}, **spot)
        # After 10 s it plans for waiting pods again, on the nodes to come in the order of their random names.
        pools[name] |= {"zones": ["zone"], "provisionDelay": "6s"}
    return pools


def _node_pool(d: Fleet, name: str = "general", has_spot: bool = False, **disruption: object) -> Json:
    """Where spot is allowed, a replacement must be spot, and the provider fails if it has none."""
    requirements = [one_of(CAPACITY_TYPE, "on-demand", *["spot"] * has_spot)]
    spec: Json = {
        "template": {"spec": {"requirements": requirements, "nodeClassRef": NODE_CLASS}},
        "disruption": {"consolidateAfter": "1h", **disruption},
    }
    return d.add(objects.custom(VERSION, "NodePool", name, spec=spec))


def types(d: Fleet) -> None:
    gpu_count, has_spot = d.pick(0, 1, 2), d.chance(0.3)
    names = list(pools := _types(d, d.randint(2, 4), gpu_count, has_spot))
    template = _node_pool(d, has_spot=has_spot)["spec"]["template"]["spec"]
    if d.chance(0.3):
        template["requirements"].append({"key": INSTANCE_TYPE, "operator": "Exists", "minValues": d.randint(2, 3)})
    if d.chance(0.5) and not gpu_count and not d.continues:
        template["startupTaints"] = [{"key": "example.com/starting", "effect": "NoSchedule"}]
        for pool in pools.values():
            pool["devicesAppearAfter"] = "25s"
    if d.chance(0.5):
        d.daemon_set(d.pick(0.3, 1.2), nodeSelector={INSTANCE_TYPE: d.pick(*names)} if d.chance(0.4) else {})
    d.step = 24
    for number in range(d.randint(1, 3) + d.continues):
        spec = pod_spec(*d.size(12), d.pick(1, 1, 2, 4) if gpu_count and number == 0 else 0)
        wishes = [{"nodeSelector": {INSTANCE_TYPE: d.pick(*names)}}, {"nodeSelector": {CAPACITY_TYPE: "on-demand"}}]
        spec |= d.pick({}, {}, {}, {"affinity": prefers(INSTANCE_TYPE, d.pick(*names))}, *wishes)
        d.workload(f"work{number}", d.randint(1, 6), spec)
        if number == 0:
            d.maybe_second_wave()


def node_pools(d: Fleet) -> None:
    names = list(_types(d, d.randint(3, 5)))
    teams = ["red", "green", "blue"][: d.randint(1, 3)]
    for team in teams:
        spec = _node_pool(d, team)["spec"]
        spec["weight"] = d.pick(10, 10, 50, 90)
        spec["template"]["metadata"] = {"labels": {"team": team}}
        some = d.dice.some(names, 1, len(names) - 1)
        spec["template"]["spec"]["requirements"].append(
            one_of(INSTANCE_TYPE, *some, operator=d.pick("In", "In", "NotIn"))
        )
        if d.chance(0.75):
            spec["limits"] = {"cpu": str(d.randint(10, 70))} if d.chance(0.6) else {"memory": f"{d.randint(60, 300)}Gi"}
        if d.chance(0.3):
            effect = d.pick("NoSchedule", "NoSchedule", "PreferNoSchedule")
            spec["template"]["spec"]["taints"] = [{"key": "team", "value": team, "effect": effect}]
    for number in range(d.randint(1, 2)):
        spec = pod_spec(*d.size(8))
        spec |= {"nodeSelector": {"team": d.pick(*teams)}} if d.chance(0.3) else {}
        spec |= {"tolerations": [{"key": "team", "operator": "Exists"}]} if d.chance(0.6) else {}
        d.workload(f"work{number}", d.randint(3, 9), spec)


def topology(d: Fleet) -> None:
    zones = ["x", "y", "z"][: d.randint(2, 3)]
    for pool in _types(d, d.randint(2, 4)).values():
        pool["zones"] = zones
    _node_pool(d)
    for name in ("work0", "work1")[: d.pick(1, 1, 2)]:
        spec = pod_spec(*d.size(4))
        d.constrain(
            name, spec, "podAntiAffinity", "podAffinity", "port", "DoNotSchedule", "DoNotSchedule", "ScheduleAnyway"
        )
        d.workload(name, d.randint(2, 6), spec)


def _little_used(d: Fleet, pools: dict[str, Json]) -> None:
    """Two or three nodes of different types."""
    if d.chance(0.3):
        d.daemon_set(0.3)
    for name in d.dice.some(list(pools), 2, 3):
        pools[name]["replicas"] = 1
        cpu = int(pools[name]["template"]["node"]["status"]["capacity"]["cpu"])
        if d.chance(0.2):
            pod = d.bare_pod(f"on-{name}", pod_spec(round(cpu * d.dice.uniform(0.1, 0.6), 1), 1, nodeName=f"{name}-0"))
            objects.annotate(pod, d.pick(_KEEP, "note"), "true")
    for name in ("work0", "work1")[: d.randint(1, 2)]:
        tolerations = [{"operator": "Exists"}] * d.chance(0.1)
        d.workload(name, d.randint(1, 3), pod_spec(*d.size(3), tolerations=tolerations))
        if d.chance(0.2):
            d.budget(name, maxUnavailable=d.pick(0, 1))


def consolidation(d: Fleet) -> None:
    pools = _types(d, d.randint(3, 5))
    policy = d.pick(*["WhenEmptyOrUnderutilized"] * 5, "WhenEmpty")
    budgets = [{"nodes": d.pick("10%", "100%", "100%", "2")}]
    _node_pool(d, consolidationPolicy=policy, consolidateAfter="0s", budgets=budgets)
    _little_used(d, pools)


def budgets(d: Fleet) -> None:
    """Whatever the day, a window is always open or never: Stowage's clock and the real one have no date in common."""
    has_spot = d.chance(0.3)
    pools = _types(d, d.randint(3, 4), has_spot=has_spot)
    window = d.pick({"schedule": "0 0 * * *", "duration": "25h"}, {"schedule": "0 0 29 2 *", "duration": "1m"}, {})
    strict = {"nodes": "0", "reasons": [d.pick("Empty", "Underutilized", "Drifted")], **window}
    _node_pool(d, has_spot=has_spot, consolidateAfter="0s", budgets=[{"nodes": "100%"}, strict])
    _little_used(d, pools)


def drift(d: Fleet) -> None:
    pools = _types(d, 3)
    changed = copy.deepcopy(_node_pool(d, budgets=[{"nodes": d.pick("1", "100%")}]))
    _little_used(d, pools)
    template = changed["spec"]["template"]
    match d.pick("label", "label", "type", "weight"):
        case "label":
            template["metadata"] = {"labels": {"release": "two"}}
        case "type":
            banned = d.pick(*(name for name, pool in pools.items() if pool["replicas"]))
            template["spec"]["requirements"].append(one_of(INSTANCE_TYPE, banned, operator="NotIn"))
        case _:
            changed["spec"]["weight"] = 7
    d.now = 6
    d.do("apply", [changed])


def endings(d: Fleet) -> None:
    """A node expires or is taken back, with a pod that is in no hurry to go."""
    d.cut = None
    name = d.pick(*_types(d, 2, has_spot=True))
    template = _node_pool(d, has_spot=True)["spec"]["template"]["spec"]
    spec = pod_spec(1, 1, nodeSelector={INSTANCE_TYPE: name}, terminationGracePeriodSeconds=d.pick(1, 20))
    work = d.workload("work", d.randint(1, 2), spec, d.pick("Deployment", "StatefulSet"))
    if d.chance(0.6):
        template["terminationGracePeriod"] = "35s"
    match d.pick("", "pod", "budget"):
        case "pod":
            objects.annotate(work["spec"]["template"], _KEEP, "true")
        case "budget":
            d.budget("work", maxUnavailable=0)
    if "terminationGracePeriod" not in template or d.chance(0.3):
        d.now = 24
        d.do("reclaimNode", f"{name}-0")
        d.until = 100
    else:
        template["expireAfter"] = "70s"
        d.until = 122


FAMILIES = families(KarpenterPlayer, consolidation, budgets, drift, endings, types, node_pools, topology)
