"""The cloud behind the Cluster Autoscaler's `externalgrpc` provider: one node group for each pool."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from ... import Json, OracleError
from ...process import LOOPBACK
from . import wire
from .pools import GPU, Pool
from .wire import put

GPU_LABEL = "example.com/accelerator"
"""The autoscaler takes a node for a GPU node by a label that its cloud names, and that every real cloud sets."""
_SERVICE = "clusterautoscaler.cloudprovider.v1.externalgrpc.CloudProvider"
_RUNNING, _CREATING, _OUT_OF_RESOURCES = 1, 2, 1


def with_gpu_label(node: Json) -> Json:
    if GPU in node["status"]["allocatable"]:
        node["metadata"].setdefault("labels", {})[GPU_LABEL] = "gpu"
    return node


@dataclass
class Instance:
    pool: Pool
    ordinal: int | str
    ready_at: float | None
    """None if the provider had none in stock."""
    booted: bool = False

    @property
    def name(self) -> str:
        return f"{self.pool.name}-{self.ordinal}"


class Cloud:
    """Its calls come on threads of their own, and only change `instances` and `orders`."""

    def __init__(self, pools: dict[str, Pool], now: Callable[[], float], is_at_rest: Callable[[], bool]) -> None:
        try:
            self._grpc = grpc = import_module("grpc")
        except ImportError:
            raise OracleError("the Cluster Autoscaler's cloud needs Python's grpcio") from None
        self.lock = threading.Lock()
        self.instances: dict[str, Instance] = {}
        self.orders: list[Json] = []
        self.loops = 0
        self.was_asked = False
        self._pools, self._now, self._is_at_rest = pools, now, is_at_rest
        self._next = {name: pool.replicas for name, pool in pools.items()}
        calls: dict[str, Callable[[bytes], bytes]] = {
            "Cleanup": lambda _: b"",
            "GPULabel": lambda _: put(1, GPU_LABEL),
            "GetAvailableGPUTypes": lambda _: put(1, put(1, "gpu") + put(2, b"")),
            "NodeGroups": lambda _: b"".join(put(1, self._group(pool)) for pool in pools.values()),
            "NodeGroupForNode": self._group_for_node,
            "NodeGroupTargetSize": lambda request: put(1, len(self._members(wire.text(request, 1)))),
            "NodeGroupIncreaseSize": self._increase,
            "NodeGroupDecreaseTargetSize": self._decrease,
            "NodeGroupDeleteNodes": self._delete,
            "NodeGroupNodes": self._nodes,
            "NodeGroupTemplateNodeInfo": self._template,
        }
        handlers = {name: self._locked(call) for name, call in calls.items()} | {"Refresh": self._refresh}
        handlers = {name: grpc.unary_unary_rpc_method_handler(handler) for name, handler in handlers.items()}
        self._server = grpc.server(ThreadPoolExecutor(2), [grpc.method_handlers_generic_handler(_SERVICE, handlers)])
        self.port = self._server.add_insecure_port(f"{LOOPBACK}:0")
        self._server.start()

    def close(self) -> None:
        self._server.stop(None)

    def _locked(self, call: Callable[[bytes], bytes]) -> Callable[[bytes, Any], bytes]:
        def locked(request: bytes, _: Any) -> bytes:
            with self.lock:
                return call(request)

        return locked

    def _refresh(self, _: bytes, context: Any) -> bytes:
        """An error makes the autoscaler skip its loop, so it sees only a cluster that the scheduler is done with."""
        if not self._is_at_rest():
            context.abort(self._grpc.StatusCode.UNAVAILABLE, "the cluster is not at rest")
        self.loops += 1
        return b""

    def _members(self, pool: str) -> list[Instance]:
        return [instance for instance in self.instances.values() if instance.pool.name == pool]

    def _group(self, pool: Pool) -> bytes:
        least, most = (pool.spec.get(bound, pool.replicas) for bound in ("minReplicas", "maxReplicas"))
        return put(1, pool.name) + put(2, least) + put(3, most) + put(4, pool.name)

    def _group_for_node(self, request: bytes) -> bytes:
        pool = self._pools.get(wire.text(wire.parts(request, 1)[0], 1).rpartition("-")[0])
        return put(1, self._group(pool)) if pool else b""

    def _increase(self, request: bytes) -> bytes:
        pool, count = self._pools[wire.text(request, 2)], wire.integer(request, 1)
        self.orders.append({"time": round(self._now()), "pool": pool.name, "count": count})
        for _ in range(count):
            taken = sum(instance.ready_at is not None for instance in self._members(pool.name))
            if taken < pool.spec.get("providerStock", taken + 1):
                instance = Instance(pool, self._next[pool.name], self._now() + pool.delay)
                self._next[pool.name] += 1
            else:
                instance = Instance(pool, f"x{len(self.orders)}x{len(self.instances)}", None)
            self.instances[instance.name] = instance
        return b""

    def _decrease(self, request: bytes) -> bytes:
        coming = [instance for instance in self._members(wire.text(request, 2)) if not instance.booted]
        for instance in coming[wire.integer(request, 1) :]:
            del self.instances[instance.name]
        return b""

    def _delete(self, request: bytes) -> bytes:
        for node in wire.parts(request, 1):
            self.instances.pop(wire.text(node, 1), None)
        return b""

    def _nodes(self, request: bytes) -> bytes:
        reply, self.was_asked = b"", True
        for instance in self._members(wire.text(request, 1)):
            status = put(1, _RUNNING if instance.booted else _CREATING)
            if instance.ready_at is None:
                status += put(2, put(1, "STOCKOUT") + put(2, "out of stock") + put(3, _OUT_OF_RESOURCES))
            reply += put(1, put(1, instance.name) + put(2, status))
        return reply

    def _template(self, request: bytes) -> bytes:
        pool = self._pools[wire.text(request, 1)]
        node = with_gpu_label(pool.node("template"))
        for resource in pool.spec.get("templateOmits", []):
            del node["status"]["allocatable"][resource], node["status"]["capacity"][resource]
        return put(2, wire.node(node))
