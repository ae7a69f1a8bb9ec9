"""A small but lifelike GPU cluster, for the snapshots."""

from .. import Json, objects
from ..components.scheduler.families import dra

NAMESPACES = ["gpu-system", "research", "serving"]
_TAINT = {"key": "nvidia.com/gpu", "value": "present", "effect": "NoSchedule"}
_TOLERATION = {"key": "nvidia.com/gpu", "operator": "Exists", "effect": "NoSchedule"}
_H100, _A100 = "H100 80GB HBM3", "A100-SXM4-40GB"


def _node(name: str, index: int, cores: int, gibibytes: int, labels: dict[str, str]) -> Json:
    capacity = {"cpu": str(cores), "memory": f"{gibibytes << 20}Ki", "ephemeral-storage": "1843200Mi", "pods": "110"}
    node = objects.node(name, capacity, {"kubernetes.io/arch": "amd64", "kubernetes.io/os": "linux", **labels})
    node["spec"]["podCIDR"] = f"10.244.{index}.0/24"
    status = node["status"]
    status["allocatable"] |= {"cpu": f"{cores * 1000 - 310}m", "memory": f"{(gibibytes << 20) - 4_302_848}Ki"}
    status["conditions"][:0] = [{"type": f"{kind}Pressure", "status": "False"} for kind in ("Memory", "Disk", "PID")]
    status["addresses"] = [{"type": "InternalIP", "address": f"192.0.2.{10 + index}"}]
    status["nodeInfo"] = {"kubeletVersion": "v1.34.3", "architecture": "amd64", "operatingSystem": "linux"}
    return node


def _devices(model: str, count: int) -> tuple[list[Json], list[Json]]:
    """The GPUs and the NICs of a node: two GPUs and one NIC to a PCIe root."""
    architecture, memory, capability = dra.MODELS[model]
    shared: Json = {
        "model": {"string": model},
        "architecture": {"string": architecture},
        "computeCapability": {"version": capability},
    }
    roots: list[Json] = [{dra.PCIE_ROOT: {"string": f"pci0000:{0x10 * (i + 1):02x}"}} for i in range(count // 2)]
    gpus = [
        {
            "name": f"gpu-{i}",
            "attributes": {"index": {"int": i}, **shared, **roots[i // 2]},
            "capacity": {"memory": {"value": memory}},
        }
        for i in range(count)
    ]
    return gpus, [{"name": f"nic-{i}", "attributes": {"rdma": {"bool": True}, **root}} for i, root in enumerate(roots)]


def _machines() -> list[Json]:
    """Three racks of four GPU nodes (H100 by DRA, A100 by DRA, L4 by device plugin), and two CPU nodes."""
    items = []
    for index in range(12):
        rack, slot = divmod(index, 4)
        kind, cores, gibibytes = (("h100", 96, 1024), ("a100", 64, 512), ("l4", 48, 192))[rack]
        name = f"{kind}-{slot}"
        place = {objects.ZONE: "zone-a" if rack < 2 else "zone-b", objects.RACK: f"rack-{rack}"}
        node = _node(name, index, cores, gibibytes, {**place, "example.com/accelerator": kind})
        node["spec"]["taints"] = [_TAINT]
        items.append(node)
        if kind == "l4":
            node["status"]["capacity"]["nvidia.com/gpu"] = node["status"]["allocatable"]["nvidia.com/gpu"] = "4"
        else:
            gpus, nics = _devices(_H100, 8) if kind == "h100" else _devices(_A100, 4)
            items += [objects.resource_slice(name, dra.GPU, gpus), objects.resource_slice(name, dra.NIC, nics)]
    return items + [_node(f"cpu-{i}", 12 + i, 16, 64, {objects.ZONE: f"zone-{'ab'[i]}"}) for i in range(2)]


def _claim_template(name: str, namespace: str, model: str, count: int, nic: bool = False) -> Json:
    gpu = objects.request("gpu", dra.GPU, f'{dra.GPU_ATTRIBUTES}.model == "{model}"', count=count)
    spec = objects.claim_spec(gpu)
    if nic:
        spec = objects.claim_spec(gpu, objects.request("nic", dra.NIC), constraints=[{"matchAttribute": dra.PCIE_ROOT}])
    return objects.new("ResourceClaimTemplate", name, namespace, spec={"spec": spec})


def _workload(kind: str, name: str, namespace: str, requests: dict[str, str], pod: Json, **spec: object) -> Json:
    """`pod` is merged into the pod's spec, except that its `claim` names a claim template."""
    labels = {"app": name}
    pod_spec: Json = {"containers": [objects.container(name, requests) | {"image": f"{name}:1.4"}], **pod}
    if claim := pod_spec.pop("claim", None):
        objects.use_claim(pod_spec, "gpu", resourceClaimTemplateName=claim)
    if kind == "Job":
        pod_spec["restartPolicy"] = "Never"
    else:
        spec["selector"] = {"matchLabels": labels}
    spec["template"] = {"metadata": {"labels": labels}, "spec": pod_spec}
    return objects.new(kind, name, namespace, labels, spec=spec)


def infrastructure() -> list[Json]:
    return [
        *(objects.new("Namespace", name) for name in NAMESPACES),
        objects.new("PriorityClass", "production", value=10_000, description="Serves customers."),
        objects.new("PriorityClass", "batch", value=100, preemptionPolicy="Never"),
        *map(dra.driver_class, (dra.GPU, dra.NIC)),
        *_machines(),
        _claim_template("whole-h100-node", "research", _H100, 8),
        _claim_template("a100-pair-with-nic", "research", _A100, 2, nic=True),
        _claim_template("one-a100", "research", _A100, 1),
        _claim_template("two-h100", "serving", _H100, 2),
    ]


def workloads() -> list[Json]:
    """In the order of submission. Some of `embedder`, `sweep` and `ablation` stay Pending."""
    serving: Json = {"tolerations": [_TOLERATION], "priorityClassName": "production"}
    batch: Json = {"tolerations": [_TOLERATION], "priorityClassName": "batch"}
    on_gpu_nodes = {"nodeSelectorTerms": [{"matchExpressions": [{"key": objects.RACK, "operator": "Exists"}]}]}
    exporter = serving | {
        "affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": on_gpu_nodes}}
    }
    across_zones = {
        "maxSkew": 1,
        "topologyKey": objects.ZONE,
        "whenUnsatisfiable": "DoNotSchedule",
        "labelSelector": {"matchLabels": {"app": "gateway"}},
    }
    gateway = {"topologySpreadConstraints": [across_zones]}
    small, medium, large = ({"cpu": c, "memory": m} for c, m in (("250m", "256Mi"), ("8", "48Gi"), ("64", "768Gi")))
    selector = {"matchLabels": {"app": "llm"}}

    def job(name: str, requests: dict[str, str], claim: str, pods: int, **spec: object) -> Json:
        pod = batch | {"claim": claim}
        return _workload("Job", name, "research", requests, pod, parallelism=pods, completions=pods, **spec)

    return [
        _workload("DaemonSet", "gpu-exporter", "gpu-system", small, exporter),
        _workload("Deployment", "gateway", "serving", small, gateway, replicas=2),
        job("pretrain", large, "whole-h100-node", 3, completionMode="Indexed"),
        _workload("Deployment", "llm", "serving", medium, serving | {"claim": "two-h100"}, replicas=3),
        objects.new("Service", "llm", "serving", spec={"selector": {"app": "llm"}, "ports": [{"port": 8000}]}),
        objects.new("PodDisruptionBudget", "llm", "serving", spec={"maxUnavailable": 1, "selector": selector}),
        _workload("Deployment", "embedder", "serving", medium | {"nvidia.com/gpu": "3"}, serving, replicas=5),
        _workload("StatefulSet", "notebook", "research", medium, batch | {"claim": "one-a100"}, replicas=2),
        job("sweep", medium, "a100-pair-with-nic", 8),
        job("ablation", large, "whole-h100-node", 1),
        job("next-week", large, "whole-h100-node", 2, suspend=True),
    ]
