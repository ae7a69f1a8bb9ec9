"""Volcano's scenarios. Each family presses on one part of it."""

import copy
from collections.abc import Callable

from ... import Json
from ...component import Family
from ...dice import Dice
from ...objects import HOSTNAME
from ...objects import custom as manifest
from ...play.played import drawn
from .draft import FIRST_TIER, GPU, NODE_PLUGINS, PLACING, PRIORITIES, Cluster, Plugin, pod_spec, task
from .player import VolcanoPlayer
from .plugin_families import budgets, hierarchical_drf, node_groups, quotas, strategies


def default(d: Cluster) -> None:
    d.nodes(d.randint(1, 3))
    d.priority_classes()
    jobs = []
    for _ in range(d.randint(4, 5)):
        priority = {"priorityClassName": d.choice(list(PRIORITIES))} if d.chance(0.4) else {}
        jobs.append(d.workers(d.some_pod(), 4, 0.5, 0.4, 0.4, **priority))
    if d.chance(0.4):
        d.delete_later(jobs[0])


def gang(d: Cluster) -> None:
    """Roles differ in priority, since Volcano takes `a-ps-0` and `a-w-0` in a random order otherwise."""
    d.priority_classes()
    d.nodes(d.randint(2, 3), gpus=(2, 4))
    if d.chance(0.5):
        d.configure(PLACING, FIRST_TIER, ("drf", *NODE_PLUGINS))
    for _ in range(3):
        counts = {"ps": d.randint(1, 2), "w": d.randint(2, 4)}
        least = {role: d.randint(0 if role == "ps" else 1, count) for role, count in counts.items()}
        total = d.choice((sum(least.values()), d.randint(1, sum(counts.values()))))
        pods = {"ps": d.some_pod(gpus=(0, 0, 5)), "w": d.some_pod(gpus=(1, 2, 3))}
        pods[d.choice(list(pods))]["priorityClassName"] = "mid"
        if d.chance(0.5):
            roles = {role: (count, pods[role]) for role, count in counts.items()}
            d.pod_group(roles, minMember=total + d.chance(0.15), minTaskMember=least)
        else:
            tasks = [task(role, count, pods[role], minAvailable=least[role]) for role, count in counts.items()]
            d.job(tasks, 0.3, minAvailable=total)


def enqueue(d: Cluster) -> None:
    d.nodes(2, gpus=(4,))
    overcommit: Plugin = {"name": "overcommit", "arguments": {"overcommit-factor": d.choice((1.0, 1.2, 1.5, 2.0))}}
    votes = d.choice(([overcommit], [overcommit, "proportion"], ["capacity", overcommit], ["proportion"]))
    d.configure(d.choice((PLACING,) * 5 + ("allocate, backfill",)), FIRST_TIER, ("drf", *votes, *NODE_PLUGINS))
    limits = {"cpu": str(d.randint(4, 14)), "memory": f"{d.randint(10, 40)}Gi", GPU: str(d.randint(2, 6))}
    capped = d.queue("q1", capability={key: limits[key] for key in d.sample(list(limits), d.randint(1, 2))})
    for _ in range(5):
        pod = d.some_pod(gpus=(1, 1, 2, 3))
        if d.chance(0.2):
            pod["nodeSelector"] = {"pool": "none"}
        if d.chance(0.2):
            del pod["containers"][0]["resources"]["requests"][GPU]
        d.workers(pod, 3, 0.4, 0.3, queue=d.choice(("q1", "q1", "default")))
    if d.chance(0.4):
        d.apply_later({**capped, "spec": {"capability": dict.fromkeys(capped["spec"]["capability"], "99Gi")}})


def proportion(d: Cluster) -> None:
    d.nodes(d.randint(1, 2), gpus=(5, 6, 8), cpus=range(12, 30))
    queues = [f"q{index}" for index in range(1, d.randint(3, 4))]
    for name in queues:
        spec: Json = {"weight": d.randint(1, 4), "priority": d.choice((0, 0, 0, 5))}
        if d.chance(0.3):
            spec |= {"guarantee": {"resource": {GPU: "2"}}, "deserved": {GPU: "2"}}
        if d.chance(0.3):
            spec["capability"] = {GPU: str(d.randint(2, 5))}
        d.queue(name, **spec)
    for name in [*queues, d.choice(queues)]:
        replicas = d.randint(3, 6)
        pod = d.some_pod(gpus=(0, 1, 1, 1, 2))
        d.job([task("w", replicas, pod)], 0.25, 0.65, queue=name, minAvailable=d.choice((1, 1, 2, replicas)))


def _flat_queues(d: Cluster, count: int) -> list[str]:
    for index in range(count):
        deserved = d.randint(1, 5)
        spec: Json = {"deserved": {GPU: str(deserved)}} if d.chance(0.85) else {}
        if spec and d.chance(0.3):
            spec["deserved"] |= {"cpu": str(d.randint(2, 10)), "memory": f"{d.randint(8, 30)}Gi"}
        if spec and d.chance(0.3):
            spec["guarantee"] = {"resource": {GPU: str(d.randint(1, min(deserved, 2)))}}
        if d.chance(0.3):
            spec["capability"] = {**spec.get("deserved", {}), GPU: str(deserved + d.randint(0, 3))}
        d.queue(f"q{index + 1}", **spec, weight=d.randint(1, 3), reclaimable=d.chance(0.9))
    return [f"q{index + 1}" for index in range(count)]


def _queue_tree(d: Cluster) -> list[str]:
    leaves = []
    for parent in ("qa", "qb"):
        shares = [d.randint(1, 3) for _ in range(d.randint(1, 2))]
        guaranteed = [d.chance(0.25) for _ in shares]
        spec: Json = {"deserved": {GPU: str(sum(shares) + d.randint(0, 1))}}
        if any(guaranteed):
            spec["guarantee"] = {"resource": {GPU: str(sum(guaranteed))}}
        if d.chance(0.5):
            spec["capability"] = {GPU: str(sum(shares) + d.randint(1, 3))}
        d.queue(parent, **spec)
        for index, share in enumerate(shares):
            leaves.append(f"{parent}{index + 1}")
            spec = {"parent": parent, "deserved": {GPU: str(share)}}
            spec |= {"guarantee": {"resource": {GPU: "1"}}} if guaranteed[index] else {}
            spec |= {"capability": {GPU: str(share + 1)}} if d.chance(0.25) else {}
            d.queue(leaves[-1], **spec)
    return leaves


def _fill(d: Cluster, queues: list[str], together: float, **pod: object) -> None:
    for name in [*d.sample(queues, len(queues)), d.choice(queues)][:4]:
        replicas = d.randint(3, 6)
        spec = pod_spec(d.choice((1, 1, 2)), d.choice((1, 2)), d.choice((1, 1, 1, 2)), **pod)
        d.job([task("w", replicas, spec)], 0.15, together, queue=name, minAvailable=d.choice((1, 1, 2, 3)))


def capacity(d: Cluster) -> None:
    d.nodes(2, gpus=(4, 5), cpus=range(16, 30))
    d.configure(PLACING, FIRST_TIER, ("drf", "capacity", *NODE_PLUGINS))
    _fill(d, _flat_queues(d, 3), 0.7)


def hierarchy(d: Cluster) -> None:
    d.nodes(1, gpus=(8, 10), cpus=range(24, 40))
    levels = {"ancestorReclaimLevel": d.choice((0, 0, 1))}
    plugin: Plugin = {"name": "capacity", "enableHierarchy": True, "arguments": levels}
    reclaims = d.chance(0.6)
    first = ("priority", {"name": "gang", "enableReclaimable": False}, "conformance", plugin)
    d.configure(PLACING + ", reclaim" * reclaims, first, ("drf", *NODE_PLUGINS))
    _fill(d, _queue_tree(d), 0.2 if reclaims else 0.7, terminationGracePeriodSeconds=0)


def drf(d: Cluster) -> None:
    d.nodes(d.randint(1, 2), gpus=(4, 6), cpus=range(10, 20))
    order = d.sample(["gang", "drf", "priority"], 3)
    d.configure(PLACING, order, NODE_PLUGINS)
    for _ in range(3):
        d.job([task("w", d.randint(4, 6), d.some_pod())], 0.3, 0.8, minAvailable=d.randint(1, 2))


def preempt(d: Cluster) -> None:
    d.nodes(d.choice((1, 1, 2)), gpus=(4, 6), cpus=range(16, 30))
    d.priority_classes()
    gangs: Plugin = {"name": "gang", "enablePreemptable": d.chance(0.5)}
    shares: Plugin = {"name": "drf", "enablePreemptable": d.chance(0.3)}
    queues = d.choice(([], [], ["proportion"], ["capacity"], ["overcommit", "proportion"]))
    actions = d.choice(("enqueue, allocate, preempt, backfill",) * 3 + ("allocate, backfill, preempt",))
    d.configure(actions, ("priority", gangs, "conformance"), (shares, *queues, *NODE_PLUGINS))
    for priority in ("low", d.choice(("low", "mid")), d.choice(("mid", "high")), "high"):
        grace = d.choice((0, 0, 20))
        pod = pod_spec(d.choice((1, 2)), d.choice((1, 4)), d.choice((1, 1, 2)), terminationGracePeriodSeconds=grace)
        replicas = d.randint(3, 5) if priority == "low" else d.randint(1, 3)
        least = d.choice((1, d.randint(1, replicas), replicas))
        job = d.job([task("w", replicas, pod)], 0.1, 0.15, priorityClassName=priority, minAvailable=least)
        if priority == "low" and d.chance(0.1):
            job["metadata"]["annotations"]["volcano.sh/preemptable"] = "false"


def reclaim(d: Cluster) -> None:
    d.nodes(d.choice((1, 1, 1, 2)), gpus=(6, 8), cpus=range(24, 40))
    plugin = d.choice(("proportion", "capacity"))
    layouts: list[list[list[Plugin]]] = [
        [[*FIRST_TIER], ["drf", plugin, *NODE_PLUGINS]],
        [[*FIRST_TIER, plugin], ["drf", *NODE_PLUGINS]],
        [["priority", {"name": "gang", "enableReclaimable": False}, plugin], ["drf", *NODE_PLUGINS]],
    ]
    tiers = d.choice(layouts)
    d.configure(d.choice((f"{PLACING}, reclaim", "enqueue, reclaim, allocate", "allocate, reclaim")), *tiers)
    _fill(d, _flat_queues(d, d.randint(2, 3)), 0.1, terminationGracePeriodSeconds=d.choice((0, 0, 20)))


def scores(d: Cluster) -> None:
    for node in d.nodes(4, gpus=(2, 4, 8), cpus=range(8, 40)):
        node["metadata"]["labels"]["pool"] = d.choice("xy")
        if d.chance(0.2):
            node["spec"] = {"taints": [{"key": "spare", "effect": "PreferNoSchedule"}]}
    packing: Json = {"binpack.weight": d.choice((1, 2, 10)), "binpack.cpu": d.randint(1, 5)}
    if d.chance(0.6):
        packing |= {"binpack.resources": GPU, f"binpack.resources.{GPU}": d.randint(1, 8)}
    names = ("leastrequested", "mostrequested", "balancedresource", "nodeaffinity", "podaffinity", "tainttoleration")
    weights = {f"{name}.weight": d.randint(0, 3) for name in d.sample(names, d.randint(0, 3))}
    scorers: list[Plugin] = [{"name": "nodeorder", "arguments": weights}, {"name": "binpack", "arguments": packing}]
    d.configure(PLACING, FIRST_TIER, ("predicates", *d.choice((scorers, scorers, scorers[:1], scorers[1:]))))
    for _ in range(5):
        pod, kind = d.some_pod(gpus=(0, 0, 1, 2)), d.dice.random()
        preferred = "preferredDuringSchedulingIgnoredDuringExecution"
        peers = {"labelSelector": {"matchLabels": {"volcano.sh/task-spec": "w"}}, "topologyKey": HOSTNAME}
        if kind < 0.2:
            term = {"matchExpressions": [{"key": "pool", "operator": "In", "values": ["x"]}]}
            pod["affinity"] = {"nodeAffinity": {preferred: [{"weight": d.randint(1, 100), "preference": term}]}}
        elif kind < 0.4:
            side = d.choice(("podAffinity", "podAntiAffinity"))
            pod["affinity"] = {side: {preferred: [{"weight": d.randint(1, 100), "podAffinityTerm": peers}]}}
        elif kind < 0.5:
            pod["topologySpreadConstraints"] = [{**peers, "maxSkew": 1, "whenUnsatisfiable": "ScheduleAnyway"}]
        d.workers(pod, 3, together=0.6)


def filters(d: Cluster) -> None:
    for node in d.nodes(4, gpus=(0, 2, 4)):
        node["metadata"]["labels"]["pool"] = d.choice("xy")
        taints = [{"key": "dedicated", "value": "infra", "effect": "NoSchedule"}] * d.chance(0.3)
        node["spec"] = {"taints": taints, "unschedulable": d.chance(0.2)}
        node["status"]["allocatable"]["pods"] = d.choice(("1", "2", "110", "110"))
    d.configure(PLACING, FIRST_TIER, NODE_PLUGINS)
    for _ in range(4):
        pod, kind = d.some_pod(gpus=(0, 0, 1, 2)), d.dice.random()
        required = "requiredDuringSchedulingIgnoredDuringExecution"
        peers = {"labelSelector": {"matchLabels": {"volcano.sh/task-spec": "w"}}, "topologyKey": HOSTNAME}
        if d.chance(0.4):
            pod["nodeSelector"] = {"pool": d.choice("xy")}
        if kind < 0.25:
            pod["affinity"] = {d.choice(("podAffinity", "podAntiAffinity")): {required: [peers]}}
        elif kind < 0.45:
            pod["containers"][0]["ports"] = [{"containerPort": 80, "hostPort": 80}]
        elif kind < 0.6:
            pod["topologySpreadConstraints"] = [{**peers, "maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule"}]
        elif kind < 0.7:
            pod["volumes"] = [{"name": "data", "persistentVolumeClaim": {"claimName": "missing"}}]
        d.workers(pod, 4, together=0.5)


def backfill(d: Cluster) -> None:
    for node in d.nodes(2, gpus=(2, 4)):
        node["status"]["allocatable"]["pods"] = str(d.randint(3, 6))
    if d.chance(0.5):
        d.configure(d.choice((PLACING, PLACING, "enqueue, allocate")), FIRST_TIER, ("drf", *NODE_PLUGINS))
    for _ in range(4):
        idle = pod_spec(nodeSelector={"pool": "none"}) if d.chance(0.15) else pod_spec()
        kind = d.dice.random()
        if kind < 0.45:
            d.workers(idle, 4, ends=0.3)
        elif kind < 0.8:
            d.job([task("aux", d.randint(1, 2), idle), task("w", d.randint(1, 3), d.some_pod())], 0.3)
        else:
            d.workers(d.some_pod(), 3, ends=0.3)


def _fabric(d: Cluster) -> None:
    def hyper_node(name: str, tier: int, kind: str, members: list[str]) -> None:
        listed = [{"type": kind, "selector": {"exactMatch": {"name": member}}} for member in members]
        spec = {"tier": tier, "tierName": ("rack", "block")[tier - 1], "members": listed}
        d.add(manifest("topology.volcano.sh/v1alpha1", "HyperNode", name, spec=spec))

    cpus = d.sample(range(16, 64), 12)
    for block, racks in (("east", ["r1", "r2"]), ("west", ["r3", "r4"][: d.randint(1, 2)])):
        for rack in racks:
            nodes = [f"{rack}-{index}" for index in range(d.randint(1, 3))]
            for name in nodes:
                d.node(name, cpus.pop(), 128, 4, rack=rack, block=block)
            hyper_node(rack, 1, "Node", nodes)
        hyper_node(block, 2, "HyperNode", racks)
    arguments = {"hypernode.binpack.resources": GPU, f"hypernode.binpack.resources.{GPU}": 3} if d.chance(0.4) else {}
    d.configure(PLACING, FIRST_TIER, (*NODE_PLUGINS, {"name": "network-topology-aware", "arguments": arguments}))


def _limit(d: Cluster) -> Json:
    hard = d.choice(({"highestTierAllowed": 1}, {"highestTierAllowed": 2}, {"highestTierName": "rack"}))
    return {"mode": "hard", **hard} if d.chance(0.65) else {"mode": "soft"}


def topology(d: Cluster) -> None:
    _fabric(d)
    for _ in range(4):
        limit = {"networkTopology": _limit(d)} if d.chance(0.8) else {}
        d.workers(pod_spec(d.randint(1, 6), 4, d.choice((2, 4, 4))), 4, 0.35, 0.2, 0.3, **limit)


def partitions(d: Cluster) -> None:
    _fabric(d)
    for _ in range(3):
        count, size = d.randint(2, 3), d.randint(1, 2)
        policy: Json = {"totalPartitions": count, "partitionSize": size, "minPartitions": d.randint(1, count)}
        if d.chance(0.85):
            policy["networkTopology"] = {"mode": d.choice(("hard", "hard", "soft")), "highestTierAllowed": 1}
        limit = {"networkTopology": {"mode": "hard", "highestTierAllowed": 2}} if d.chance(0.5) else {}
        pod = pod_spec(d.randint(1, 6), 4, d.choice((2, 4)))
        d.job([task("w", count * size, pod, partitionPolicy=policy)], 0.2, 0.3, **limit)


def deployments(d: Cluster) -> None:
    d.nodes(2, gpus=(4,))
    d.queue("q1", capability={GPU: str(d.randint(2, 5))})
    made = []
    for _ in range(4):
        name, replicas, kind = d.next_name(), d.randint(1, 4), d.choice(("Deployment",) * 3 + ("StatefulSet", "Job"))
        annotations = {"scheduling.volcano.sh/queue-name": "q1"} if d.chance(0.4) else {}
        pod = d.some_pod(schedulerName="volcano", terminationGracePeriodSeconds=d.choice((0, 20)))
        spec: Json = {"template": {"metadata": {"labels": {"app": name}, "annotations": annotations}, "spec": pod}}
        if kind == "Job":
            spec |= {"parallelism": replicas, "completions": replicas}
            pod["restartPolicy"] = "Never"
        else:
            spec |= {"replicas": replicas, "selector": {"matchLabels": {"app": name}}}
            spec |= {"podManagementPolicy": "Parallel"} if kind == "StatefulSet" else {}
        made.append(d.arrive(manifest("batch/v1" if kind == "Job" else "apps/v1", kind, name, f"ns-{name}", spec=spec)))
        if d.chance(0.5):
            least = str(d.randint(1, replicas + 1))
            made[-1]["metadata"]["annotations"]["scheduling.volcano.sh/group-min-member"] = least
    changed = copy.deepcopy(made[0])
    if changed["kind"] == "Deployment" and d.chance(0.7):
        changed["spec"]["replicas"] = d.choice((0, 1, 5))
        d.apply_later(changed)
    else:
        d.delete_later(made[0])


def lifecycle(d: Cluster) -> None:
    d.nodes(2, gpus=(4,), cpus=range(16, 30))
    d.priority_classes()
    jobs = []
    for _ in range(3):
        grace = d.choice((10, 20))
        lead = task("lead", 1, pod_spec(1, 1, terminationGracePeriodSeconds=grace, priorityClassName="mid"))
        workers = task("w", d.randint(1, 3), pod_spec(1, 1, d.randint(1, 2), terminationGracePeriodSeconds=grace))
        spec: Json = {"maxRetry": d.randint(1, 3)}
        if d.chance(0.7):
            actions = ("RestartJob", "RestartJob", "RestartTask", "RestartPod", "AbortJob", "TerminateJob")
            spec["policies"] = [{"event": "PodEvicted", "action": d.choice(actions)}]
        if d.chance(0.4):
            lead["template"]["metadata"] = {"annotations": {"stowage/duration": "330s"}}
            if d.chance(0.6):
                lead["policies"] = [{"event": "TaskCompleted", "action": "CompleteJob"}]
            elif d.chance(0.5):
                spec["minSuccess"] = 1
        if d.chance(0.3):
            lead["dependsOn"] = {"name": ["w"]}
            spec["minAvailable"] = workers["replicas"]
        jobs.append(d.job([lead, workers], 0, 0.6, **spec))
    for job in d.dice.choices(jobs[:2], k=2):
        d.delete_later(manifest("v1", "Pod", f"{job['metadata']['name']}-w-0", "ml"))


def switches(d: Cluster) -> None:
    """Plugins in any order and any tiers, with some of their functions switched off."""
    d.nodes(1, gpus=(6, 8), cpus=range(16, 30))
    d.priority_classes()
    functions = {
        "priority": ["enableJobOrder", "enablePreemptable", "enableJobStarving"],
        "gang": ["enableJobOrder", "enableJobReady", "enableJobPipelined", "enablePreemptable", "enableJobStarving"],
        "drf": ["enableJobOrder", "enablePreemptable"],
        "overcommit": ["enableJobEnqueued"],
        "sla": ["enableJobOrder"],
        d.choice(("proportion", "capacity")): ["enableQueueOrder", "enableJobEnqueued", "enabledAllocatable"],
    }
    plugins: list[Plugin] = [
        {"name": name, **{switch: False for switch in functions[name] if d.chance(0.25)}}
        for name in d.sample(list(functions), d.randint(4, 6))
    ]
    cut = d.randint(1, 3)
    actions = ["enqueue", "allocate", *d.sample(["preempt", "reclaim"], d.randint(0, 2))]
    d.configure(", ".join(actions), plugins[:cut], [*plugins[cut:], *NODE_PLUGINS])
    queues = _flat_queues(d, 2)
    for _ in range(4):
        pod = pod_spec(1, 1, d.choice((1, 2, 2)), terminationGracePeriodSeconds=d.choice((0, 20)))
        job = d.workers(pod, 4, 0.5, 0.2, 0.3, queue=d.choice(queues), priorityClassName=d.choice(list(PRIORITIES)))
        if d.chance(0.4):
            job["metadata"]["annotations"]["volcano.sh/sla-waiting-time"] = f"{d.randint(1, 9)}h"


def departures(d: Cluster) -> None:
    """Jobs arrive while the pods of others take minutes to terminate."""
    d.nodes(2, gpus=(4,), cpus=range(16, 30))
    d.priority_classes()
    first: list[Plugin] = ["priority", {"name": "gang", "enablePreemptable": False}, "conformance"]
    votes = d.choice(([], ["overcommit"], ["proportion"]))
    d.configure(d.choice((PLACING, "enqueue, allocate, preempt")), first, (*votes, *NODE_PLUGINS))
    slow = pod_spec(1, 1, 2, terminationGracePeriodSeconds=150)
    old = [d.job([task("w", 2, slow)], together=1, priorityClassName="low") for _ in range(2)]
    d.delete_later(old[0])
    for _ in range(3):
        pod = pod_spec(2, 2, d.choice((1, 2, 4)), terminationGracePeriodSeconds=0)
        d.workers(pod, 3, priorityClassName=d.choice(list(PRIORITIES)))


def _family(fill: Callable[[Cluster], None]) -> Family:
    def draw(dice: Dice) -> Cluster:
        fill(cluster := Cluster(dice))
        return cluster

    return drawn(fill.__name__.replace("_", "-"), draw, player=VolcanoPlayer)


FAMILIES = [
    _family(fill)
    for fill in (
        *(default, gang, enqueue, proportion, capacity, hierarchy, drf, preempt, reclaim, scores, filters, backfill),
        *(topology, partitions, deployments, lifecycle, switches, departures),
        *(node_groups, strategies, quotas, budgets, hierarchical_drf),
    )
]
