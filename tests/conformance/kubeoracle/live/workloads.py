"""The fixed workloads on which throughput is measured. Every pod fits."""

from collections.abc import Callable

from .. import Json, objects

_DRIVER = "gpu.example.com"
_SIZES = [("250m", "512Mi"), ("500m", "1Gi"), ("1", "2Gi"), ("2", "8Gi"), ("4", "16Gi")]


def _nodes(count: int) -> list[Json]:
    resources = {"cpu": "64", "memory": "256Gi", "pods": "110"}
    return [objects.node(f"node-{i:05}", resources, {objects.ZONE: f"zone-{i % 3}"}) for i in range(count)]


def _pods(count: int) -> list[Json]:
    sizes = [{"cpu": cpu, "memory": memory} for cpu, memory in _SIZES]
    return [objects.pod(f"pod-{i:06}", sizes[i % len(sizes)]) for i in range(count)]


def plain(scale: float) -> list[Json]:
    """1,000 nodes and 5,000 pods."""
    return _nodes(max(1, round(1000 * scale))) + _pods(max(1, round(5000 * scale)))


def dra(scale: float) -> list[Json]:
    """500 nodes of 8 GPUs, and 2,000 pods that claim one GPU each."""
    nodes, pods = _nodes(max(1, round(500 * scale))), _pods(max(1, round(2000 * scale)))
    gpus = [
        {"name": f"gpu-{i}", "attributes": {"index": {"int": i}}, "capacity": {"memory": {"value": "80Gi"}}}
        for i in range(8)
    ]
    slices = [objects.resource_slice(node["metadata"]["name"], _DRIVER, gpus) for node in nodes]
    claims = [objects.attach_claim(pod, "gpu", objects.claim_spec(objects.request("gpu", _DRIVER))) for pod in pods]
    return [objects.device_class(_DRIVER, f'device.driver == "{_DRIVER}"'), *nodes, *slices, *claims, *pods]


WORKLOADS: dict[str, Callable[[float], list[Json]]] = {"plain": plain, "dra": dra}
