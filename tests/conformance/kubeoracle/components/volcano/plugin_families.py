"""Families for the plugins that Volcano's own configuration leaves off."""

import json

from ... import Json, objects
from .draft import FIRST_TIER, GPU, NODE_PLUGINS, PLACING, Cluster, Plugin, pod_spec, task

_REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
_PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"


def node_groups(d: Cluster) -> None:
    groups = ["g1", "g2", "g3"]
    for node, group in zip(d.nodes(4, gpus=(2, 4)), [*groups, d.choice(("", "g1"))]):
        node["metadata"]["labels"] |= {"volcano.sh/nodegroup-name": group} if group else {}
    arguments = {"strict": d.chance(0.6), "enablePreferredOrder": d.chance(0.5)}
    plugin: Plugin = {"name": "nodegroup", "arguments": arguments, "enableHierarchy": d.chance(0.5)}
    d.configure(PLACING, FIRST_TIER, d.choice(([*NODE_PLUGINS, plugin], [plugin, *NODE_PLUGINS])))
    for name in ("q1", "q2", "top"):
        affinity = {
            "nodeGroupAffinity": {_REQUIRED: d.dice.some(groups, 0, 2), _PREFERRED: d.dice.some(groups, 0, 2)},
            "nodeGroupAntiAffinity": {d.choice((_REQUIRED, _PREFERRED)): d.dice.some(groups, 0, 1)},
        }
        queue = d.queue(name, affinity=affinity)
        if d.chance(0.4):
            limits = {group: {GPU: str(d.randint(1, 3))} for group in d.sample(groups, 2)}
            objects.annotate(queue, "volcano.sh/nodegroup-resource-limits", json.dumps(limits))
    d.queue("leaf", parent="top")
    for _ in range(5):
        d.workers(d.some_pod(gpus=(0, 1, 1, 2)), 3, queue=d.choice(("q1", "q1", "q2", "leaf", "default")))


def strategies(d: Cluster) -> None:
    d.nodes(4, gpus=(0, 2, 4, 8), cpus=range(8, 40))
    resources = {
        name: {"type": d.choice(("MostAllocated", "LeastAllocated")), "weight": d.randint(1, 4)}
        for name in ["cpu", *d.dice.some(["memory", d.choice((GPU, "nvidia.com/*"))], 0, 2)]
    }
    arguments: Json = {"resourceStrategyFitWeight": d.choice((1, 10))} | (
        {"resources": resources} if d.chance(0.8) else {}
    )
    if d.chance(0.4):
        arguments["sra"] = {"enable": True, "resources": GPU, "weight": d.choice((1, 10))}
    if d.chance(0.4):
        shares = {f"{GPU}.cpu": d.randint(2, 5), f"{GPU}.memory": d.randint(2, 8)}
        arguments["proportional"] = {"enable": True, "resources": GPU, "resourceProportion": shares}
    plugin: Plugin = {"name": "resource-strategy-fit", "arguments": arguments}
    d.configure(PLACING, FIRST_TIER, ("predicates", plugin, *["nodeorder"] * d.chance(0.3)))
    for _ in range(5):
        job = d.job([task("w", d.randint(1, 4), d.some_pod(gpus=(0, 0, 1, 2)))])
        if d.chance(0.2):
            template = job["spec"]["tasks"][0]["template"]
            objects.annotate(template, "volcano.sh/resource-strategy-scoring-type", "MostAllocated")
            objects.annotate(template, "volcano.sh/resource-strategy-weight", '{"cpu": 2, "memory": 1}')


def quotas(d: Cluster) -> None:
    d.nodes(2, gpus=(8,), cpus=range(30, 50))
    d.configure(PLACING, FIRST_TIER, ("resourcequota", *["overcommit"] * d.chance(0.3), *NODE_PLUGINS))
    hard = {d.choice(("cpu", "requests.cpu")): str(d.randint(8, 16)), f"requests.{GPU}": str(d.randint(4, 8))}
    hard |= {"pods": str(d.randint(4, 8))}
    d.add(objects.new("ResourceQuota", "team", "ml", spec={"hard": dict(d.dice.some(list(hard.items()), 1, 2))}))
    for _ in range(5):
        d.workers(d.some_pod(gpus=(0, 1, 1, 2)), 3, elastic=0, ends=0.4, together=0.3)


def budgets(d: Cluster) -> None:
    d.nodes(1, gpus=(6, 8), cpus=range(16, 30))
    d.priority_classes()
    gangs: Plugin = {"name": "gang", "enablePreemptable": False}
    d.configure("enqueue, allocate, preempt", ("priority", gangs, "conformance", "pdb"), NODE_PLUGINS)
    slow = pod_spec(1, 1, 1, terminationGracePeriodSeconds=d.choice((0, 20)))
    for name in ("a", "b"):
        selector = {"matchLabels": {"volcano.sh/job-name": name}}
        d.add(
            objects.new("PodDisruptionBudget", name, "ml", spec={"selector": selector, "minAvailable": d.randint(0, 4)})
        )
    for priority in ("low", "low", "mid", "high"):
        count = d.randint(3, 4) if priority == "low" else d.randint(1, 3)
        d.job([task("w", count, slow)], together=0, priorityClassName=priority, minAvailable=d.choice((1, count)))


def hierarchical_drf(d: Cluster) -> None:
    d.nodes(1, gpus=(8, 12), cpus=range(24, 40))
    reclaims = d.chance(0.5)
    first = ("priority", {"name": "gang", "enableReclaimable": False}, {"name": "drf", "enableHierarchy": True})
    d.configure(PLACING + ", reclaim" * reclaims, first, NODE_PLUGINS)
    leaves = []
    for branch in ("eng", "sci"):
        weight = d.randint(1, 5)
        for leaf in ("x", "y")[: d.randint(1, 2)]:
            leaves.append(f"{branch}-{leaf}")
            queue = d.queue(leaves[-1])
            objects.annotate(queue, "volcano.sh/hierarchy", f"root/{branch}/{leaf}")
            objects.annotate(queue, "volcano.sh/hierarchy-weights", f"1/{weight}/{d.randint(1, 3)}")
    for name in d.sample(leaves, len(leaves)):
        pod = pod_spec(d.choice((1, 2, 4)), 1, d.choice((1, 1, 2)), terminationGracePeriodSeconds=0)
        d.job([task("w", d.randint(5, 8), pod)], together=0.1 if reclaims else 1, queue=name, minAvailable=1)
