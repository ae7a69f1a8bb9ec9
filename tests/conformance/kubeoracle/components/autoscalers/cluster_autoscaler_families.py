"""The Cluster Autoscaler's scenarios. Shapes all differ, and least-waste ends each chain, so that ties are rare."""

from ... import Json, objects
from .cluster_autoscaler import ClusterAutoscalerPlayer
from .draft import DRIVER, Fleet, claiming, families, pod_spec, prefers
from .pools import POOL

_SHAPES = [(4, 15), (8, 31), (8, 62), (16, 30), (16, 66), (32, 120), (48, 190), (12, 90)]
_GPU_SHAPES = [(12, 85, 1), (24, 170, 2), (48, 192, 4), (64, 500, 8), (96, 680, 8)]
_PREFIX = "cluster-autoscaler.kubernetes.io"


def draw_pools(d: Fleet, count: int, gpu_count: int = 0) -> dict[str, Json]:
    """With an expander. Without a Ready node the autoscaler would have less to go on than in any real cluster."""
    shapes = [(*shape, 0) for shape in d.dice.sample(_SHAPES, count)] + d.dice.sample(_GPU_SHAPES, gpu_count)
    names = [f"{'g' if gpus else 'c'}{cpu}m{memory}" for cpu, memory, gpus in shapes]
    first = d.pick("", "", "most-pods,", "least-nodes,", "priority,")
    d.autoscaler |= {"expander": f"{first}least-waste", "scanInterval": "2s"}
    if first == "priority,":
        lines = "".join(f"{10 * (rank + 1)}: ['^{name}$']\n" for rank, name in enumerate(d.dice.some(names, 1, 5)))
        d.add(
            objects.new("ConfigMap", "cluster-autoscaler-priority-expander", "kube-system", data={"priorities": lines})
        )
    d.add(objects.node("system", {"cpu": "100m", "memory": "64Mi", "pods": "110"}))
    return {name: d.pool(name, *shape, maxReplicas=d.pick(1, 2, 3, 5, 8)) for name, shape in zip(names, shapes)}


def from_zero(d: Fleet) -> None:
    gpu_count = d.pick(0, 0, 1, 2)
    for pool in draw_pools(d, d.randint(2, 3) - (gpu_count > 1), gpu_count).values():
        pool["labels"] = {"tier": d.pick("a", "b")}
        pool["taints"] = [{"key": "dedicated", "value": "special", "effect": "NoSchedule"}] * d.chance(0.3)
        if d.chance(0.2) and not d.continues:
            pool["providerStock"] = d.randint(1, 2)
    if d.chance(0.5):
        d.daemon_set(d.pick(0.5, 1.5), nodeSelector={"tier": d.pick("a", "b")})
    for number in range(d.randint(1, 3) + d.continues):
        spec = pod_spec(*d.size(14), d.pick(1, 1, 2, 3, 8) if gpu_count and number == 0 else 0)
        spec |= {"nodeSelector": {"tier": d.pick("a", "b")}} if d.chance(0.3) else {}
        spec |= {"tolerations": [{"key": "dedicated", "operator": "Exists"}]} if d.chance(0.5) else {}
        if d.chance(0.15):
            spec["initContainers"] = [{**pod_spec(*d.size(14))["containers"][0], "name": "first"}]
        d.workload(f"work{number}", d.randint(1, 6), spec, d.pick("Deployment", "Job"))
        if number == 0:
            d.maybe_second_wave()


def limits(d: Fleet) -> None:
    """From some nodes, under the cluster's limits, the pools' floors, or balancing."""
    kind = d.pick("nodes", "cores", "cores", "memory", "gpus", "floor", *["balance"] * 2 * (not d.continues))
    pools = draw_pools(d, 1, 2) if kind == "gpus" else draw_pools(d, 1 if kind == "balance" else d.randint(2, 3))
    if kind == "balance":
        cpu, memory = d.pick((16, 62), (24, 100), (40, 150))
        pools = {f"in-{z}": d.pool(f"in-{z}", cpu, memory, zones=[z], maxReplicas=d.randint(2, 6)) for z in "xyz"}
    cores = gibibytes = 0
    for (name, pool), replicas in zip(pools.items(), d.dice.sample([0, 1, 2], len(pools))):
        pool |= {"replicas": replicas, "maxReplicas": max(replicas + d.randint(0, 1), pool["maxReplicas"])}
        if kind == "floor":
            pool["minReplicas"] = min(pool["maxReplicas"], replicas + d.randint(0, 2))
        capacity = pool["template"]["node"]["status"]["capacity"]
        cores += replicas * int(capacity["cpu"])
        gibibytes += replicas * int(capacity["memory"].removesuffix("Gi"))
        for node in (f"{name}-{ordinal}" for ordinal in range(replicas)):
            d.bare_pod(f"on-{node}", pod_spec(int(capacity["cpu"]) * d.dice.uniform(0.55, 0.8), 2, nodeName=node))
    settings: dict[str, Json] = {
        "nodes": {"maxNodesTotal": sum(pool["replicas"] for pool in pools.values()) + d.randint(2, 4)},
        "cores": {"maxCoresTotal": cores + d.randint(14, 60)},
        "memory": {"maxMemoryTotal": f"{gibibytes + d.randint(60, 250)}Gi"},
        "gpus": {"maxGpusTotal": d.randint(12, 24)},
        "balance": {"balanceSimilarNodeGroups": True},
        "floor": {"enforceNodeGroupMinSize": True},
    }
    d.autoscaler |= settings[kind]
    if kind == "floor":
        # Work at the start would race with the first look.
        d.now = 6
    for number in range(d.randint(1, 2)):
        gpus = d.randint(1, 4) if kind == "gpus" and number == 0 else 0
        d.workload(f"work{number}", d.randint(4, 9), pod_spec(*d.size(14), gpus))


def topology(d: Fleet) -> None:
    for zone, pool in zip("xyz", draw_pools(d, d.randint(2, 3)).values()):
        pool |= {"zones": [zone], "replicas": int(zone == "x" or d.chance(0.5)), "maxReplicas": d.randint(3, 6)}
    for name in ("work0", "work1")[: d.randint(1, 2)]:
        spec = pod_spec(*d.size(7))
        d.constrain(
            name, spec, "podAntiAffinity", "podAffinity", "port", "DoNotSchedule", "DoNotSchedule", "minDomains"
        )
        d.workload(name, d.randint(3, 7), spec)


def claims(d: Fleet) -> None:
    shared = d.chance(0.3)
    for pool in draw_pools(d, d.randint(2, 3)).values():
        d.give_devices(pool, shared)
        pool |= {"replicas": int(d.chance(0.4)), "templateHasDevices": d.chance(0.8)}
    for number in range(d.randint(1, 2)):
        request: Json = {"allocationMode": "All"} if d.chance(0.15) else {"count": d.pick(1, 1, 2, 4)}
        if shared:
            request = {"capacity": {"requests": {"memory": f"{d.pick(20, 30, 50)}Gi"}}}
        if d.chance(0.35):
            request["selectors"] = objects.selectors(f"device.attributes['{DRIVER}'].model == 'new'")
        d.claim_template(f"claim{number}", d.chance(0.4), **request)
        d.workload(f"work{number}", d.randint(2, 6), pod_spec(*d.size(3), **claiming(f"claim{number}")))


def requests(d: Fleet) -> None:
    pools = draw_pools(d, d.randint(1, 2), 1)
    for pool in pools.values():
        pool["replicas"] = d.randint(0, 1)
    d.autoscaler |= d.pick({}, {}, {}, {"maxNodesTotal": 5}, {"maxCoresTotal": 170})
    for number in range(d.randint(1, 2)):
        d.now, sets = 20 * number + 4 * d.continues, []
        for name in (f"pod{number}{part}" for part in range(d.pick(1, 1, 2))):
            spec = pod_spec(*d.size(10), d.pick(0, 0, 1, 2))
            spec |= {"nodeSelector": {POOL: d.pick(*pools)}} if d.chance(0.2) else {}
            d.add(d.new("PodTemplate", name, template={"spec": spec}))
            sets.append({"podTemplateRef": {"name": name}, "count": d.randint(1, 5)})
        kind = d.pick("best-effort-atomic-scale-up", "best-effort-atomic-scale-up", "check-capacity")
        spec = {"provisioningClassName": f"{kind}.autoscaling.x-k8s.io", "podSets": sets}
        spec |= {"parameters": {"noRetry": "true"}} if kind == "check-capacity" and d.chance(0.5) else {}
        d.add(objects.custom("autoscaling.x-k8s.io/v1", "ProvisioningRequest", f"request{number}", spec=spec))


def _shrink_quickly(d: Fleet) -> None:
    d.autoscaler |= {"scanInterval": "2s", "scaleDownUnneededTime": "16s", "scaleDownDelayAfterAdd": "0s"}


def scale_down(d: Fleet) -> None:
    """Each node is a pool, so that the counts say which one went. A preference puts each pod in its place."""
    _shrink_quickly(d)
    d.autoscaler["scaleDownUtilizationThreshold"] = d.pick(0.5, 0.5, 0.7)
    d.autoscaler |= {f"skipNodesWith{what}": False for what in ("LocalStorage", "SystemPods") if d.chance(0.25)}
    d.autoscaler |= {"maxGracefulTerminationSec": 12} if d.chance(0.5) else {}
    d.claim_template("one")
    d.give_devices(d.pool("home", d.pick(16, 64, 64), 256, 8, replicas=1, minReplicas=1, maxReplicas=1))
    if d.chance(0.5):
        d.daemon_set(d.pick(0.5, 2.5))
    for name in (f"p{number}" for number in range(d.randint(3, 4))):
        sort = d.pick("cpu", "cpu", "cpu", "gpu", "devices")
        pool = d.pool(name, 16, 64, 4 * (sort == "gpu"), replicas=1, maxReplicas=1)
        gpus = d.randint(0, 3) * (sort == "gpu")
        spec = pod_spec(d.pick(1, 3, 5, 6, 7.5, 10), d.pick(2, 2, 8, 40), gpus, affinity=prefers(POOL, name))
        spec["terminationGracePeriodSeconds"] = d.pick(1, 1, 1, 25)
        if sort == "devices":
            d.give_devices(pool)
            spec |= claiming("one")
        _settle_in(d, name, pool, spec)


def _settle_in(d: Fleet, pool_name: str, pool: Json, spec: Json) -> None:
    name = f"on-{pool_name}"
    traits = ["plain"] * 3 + "none bare bare-safe unsafe disk memory disk-safe named-disk host spent budget".split()
    trait = d.pick(
        *traits, "disabled", "expendable", "pinned", *["system", "system-budget"] * ("resourceClaims" not in spec)
    )
    if trait.startswith("bare"):
        objects.annotate(d.bare_pod(name, spec), f"{_PREFIX}/safe-to-evict" if "safe" in trait else "note", "true")
    if trait == "none" or trait.startswith("bare"):
        return
    made = [
        d.workload(
            name, 1, spec, "Job" if "budget" not in trait and trait != "spent" and d.chance(0.3) else "Deployment"
        )
    ]
    template = made[0]["spec"]["template"]
    if "disk" in trait or trait == "memory":
        spec["volumes"] = [{"name": "tmp", "emptyDir": {"medium": "Memory"} if trait == "memory" else {}}]
    if "safe" in trait:
        objects.annotate(template, f"{_PREFIX}/safe-to-evict", str(trait != "unsafe").lower())
    if "budget" in trait or trait == "spent":
        made.append(d.budget(name, maxUnavailable=int(trait != "spent")))
    match trait:
        case "named-disk":
            objects.annotate(template, f"{_PREFIX}/safe-to-evict-local-volumes", "tmp")
        case "host":
            spec["volumes"] = [{"name": "logs", "hostPath": {"path": "/var/log"}}]
        case "system" | "system-budget":
            for each in made:
                each["metadata"]["namespace"] = "kube-system"
        case "disabled":
            objects.annotate(pool["template"]["node"], f"{_PREFIX}/scale-down-disabled", "true")
        case "expendable":
            spec["priorityClassName"] = d.add(d.new("PriorityClass", name, value=-20))["metadata"]["name"]
        case "pinned":
            spec["nodeSelector"] = {POOL: pool_name}


def come_and_go(d: Fleet) -> None:
    """Nodes are bought for work that ends, and more work comes while they count down."""
    _shrink_quickly(d)
    d.autoscaler |= {
        "scaleDownDelayAfterAdd": d.pick("0s", "30s"),
        "unremovableNodeRecheckTimeout": d.pick("4s", "14s"),
    }
    d.add(objects.node("system", {"cpu": "100m", "memory": "64Mi", "pods": "110"}))
    d.pool("p", 16, 64, replicas=1, maxReplicas=6)
    d.workload("steady", 1, pod_spec(d.pick(3, 9), 4))
    d.workload("burst", d.randint(1, 3), pod_spec(14, 4))
    d.now = d.pick(28, 36)
    d.do("delete", {"apiVersion": "apps/v1", "kind": "Deployment", "name": "burst"})
    d.now += d.pick(8, 40)
    late = d.workload("late", 1, pod_spec(d.pick(2, 5, 14), 4))
    if d.chance(0.5):
        objects.annotate(late["spec"]["template"], f"{_PREFIX}/safe-to-evict", "false")


FAMILIES = families(ClusterAutoscalerPlayer, come_and_go, scale_down, from_zero, limits, topology, claims, requests)
