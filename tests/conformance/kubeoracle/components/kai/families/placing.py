"""Families about which node a pod gets."""

from .... import Json, objects
from ....objects import HOSTNAME, RACK, ZONE
from ..draft import KaiDraft

_BLOCK = "example.com/block"


def placement(d: KaiDraft) -> None:
    """Unlike nodes, packed or spread, with pods that want no GPU, selectors and taints."""
    dice = d.dice
    if dice.chance(0.6):
        gpu, cpu = dice.pick(("spread", "spread"), ("spread", "spread"), ("spread", "binpack"), ("binpack", "spread"))
        d.custom("SchedulingShard", "default", {"placementStrategy": {"gpu": gpu, "cpu": cpu}})
    for gpus in [dice.pick(2, 4, 8) for _ in range(dice.randint(3, 4))] + [0] * dice.pick(0, 1, 2):
        node = d.node(gpus, dice.pick(16, 24, 32, 64), labels={"tier": dice.pick("a", "a", "b")})
        if dice.chance(0.15):
            node["spec"]["taints"] = [{"key": "reserved", "effect": "NoSchedule"}]
    queue = d.one_queue()
    for _ in range(dice.randint(7, 9)):
        template = d.template(dice.pick(0, 0, 1, 1, 2, 3, 4), dice.pick(1, 2, 4, 8, 12))
        if selects := dice.chance(0.2):
            template["spec"]["nodeSelector"] = {"tier": dice.pick("a", "b")}
        # Of two filters that a node fails, KAI names either.
        if selects or dice.chance(0.2):
            template["spec"]["tolerations"] = [{"key": "reserved", "operator": "Exists"}]
        d.job(queue, template, dice.randint(1, 3), duration=d.sometimes_ends(0.25))
        d.later()


def _constrain(d: KaiDraft, template: Json, kind: str, is_required: bool, others: list[str]) -> None:
    """A rule about pods is about the workload's own, or those of one of `others`."""
    dice, spec = d.dice, template["spec"]
    if kind == "ports":
        port = dice.pick(8000, 8000, 9000)
        spec["containers"][0]["ports"] = [{"containerPort": port, "hostPort": port}]
        return
    if kind == "nodeAffinity":
        label, value = dice.pick((ZONE, "z0"), (ZONE, "z1"), ("tier", "b"))
        wanted = {"matchExpressions": [{"key": label, "operator": dice.pick("In", "NotIn"), "values": [value]}]}
        required: object = {"nodeSelectorTerms": [wanted]}
        preferred: Json = {"preference": wanted}
    else:
        other = dice.choice(others) if others and dice.chance(0.6) else d.next_name
        term = {"labelSelector": {"matchLabels": {"app": other}}, "topologyKey": dice.pick(HOSTNAME, HOSTNAME, ZONE)}
        required, preferred = [term], {"podAffinityTerm": term}
    word, rule = ("required", required) if is_required else ("preferred", [{"weight": dice.pick(10, 100), **preferred}])
    spec.setdefault("affinity", {}).setdefault(kind, {})[f"{word}DuringSchedulingIgnoredDuringExecution"] = rule


def affinity(d: KaiDraft) -> None:
    """Affinity to nodes and to pods, anti-affinity and host ports, at times with a higher priority behind them.

    Of two filters that a node fails KAI names either, so no pod is subject to more than one.
    """
    dice = d.dice
    for number in range(dice.randint(3, 4)):
        d.node(dice.pick(4, 4, 8), labels={ZONE: f"z{number % 2}", "tier": dice.pick("a", "b")})
    queue = d.one_queue()
    may_be_shunned: list[str] = []
    for _ in range(dice.randint(6, 8)):
        template = d.template(dice.pick(0, 1, 1, 2), priority=dice.pick("train", "train", "train", "build"))
        demand = dice.pick("", "nodeAffinity", "podAffinity", "podAntiAffinity", "podAntiAffinity", "ports")
        if demand:
            _constrain(d, template, demand, True, may_be_shunned if demand == "podAntiAffinity" else d.named("Job"))
        if not demand or dice.chance(0.3):
            _constrain(d, template, dice.pick("nodeAffinity", "podAffinity", "podAntiAffinity"), False, d.named("Job"))
        if demand not in ("nodeAffinity", "ports"):
            may_be_shunned.append(d.next_name)
        pods = dice.randint(1, 3)
        d.job(queue, template, pods, dice.pick(1, pods), d.sometimes_ends(0.25))
        d.later()


def fractions(d: KaiDraft) -> None:
    dice = d.dice
    memories = dice.pick([81559], [40960], [81559, 40960], [23034, 40960])
    for number in range(dice.pick(1, 2, 2)):
        d.node(dice.pick(1, 2, 2, 4), memory=memories[number % len(memories)])
    d.queue("d0")
    leaves = ["q0", "q1"][: dice.pick(1, 2)]
    for name in leaves:
        d.queue(name, "d0", dice.pick(0.5, 1, 1.5, 2), dice.pick(-1, -1, 2.5))
    for _ in range(dice.randint(6, 8)):
        kind, share = dice.pick("share", "share", "share", "memory", "memory", "whole"), {}
        if kind == "share":
            share = {"gpu-fraction": dice.pick("0.2", "0.25", "0.3", "0.5", "0.5", "0.7")}
        elif kind == "memory":
            share = {"gpu-memory": dice.pick("4000", "10000", "16000", "20480", "30000")}
        if share and dice.chance(0.1):
            share["gpu-fraction-num-devices"] = "2"
        template = d.template(0 if share else 1, priority=dice.pick("", "", "", "", "build"), annotations=share)
        d.job(dice.choice(leaves), template, dice.pick(1, 1, 2, 3), duration=d.sometimes_ends(0.3))
        d.later()


def topology(d: KaiDraft) -> None:
    dice = d.dice
    size = dice.pick(4, 8)
    for rack in range(dice.pick(3, 4)):
        for _ in range(dice.pick(1, 2, 2, 3)):
            d.node(size, labels={_BLOCK: f"b{rack // 2}", RACK: f"r{rack}"})
    d.custom("Topology", "fabric", {"levels": [{"nodeLabel": label} for label in (_BLOCK, RACK, HOSTNAME)]})
    queue = d.one_queue()
    for _ in range(dice.randint(5, 7)):
        pods = dice.randint(1, 4)
        template = d.template(dice.pick(size // 4, size // 2, size // 2, size))
        job = d.job(queue, template, pods, dice.pick(pods, pods, pods, max(1, pods - 1)), d.sometimes_ends(0.35))
        required, preferred = dice.pick((RACK, ""), (RACK, ""), (_BLOCK, ""), (_BLOCK, RACK), ("", RACK), ("", ""))
        wishes = {"topology": "fabric" if required or preferred else ""}
        wishes |= {"topology-required-placement": required, "topology-preferred-placement": preferred}
        for key, value in wishes.items():
            if value:
                objects.annotate(job, f"kai.scheduler/{key}", value)
        d.later()
