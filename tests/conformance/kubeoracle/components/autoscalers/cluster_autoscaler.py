"""The real Cluster Autoscaler, with the `externalgrpc` provider."""

import json
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from ... import Json, kubelets, objects
from ...add_on import AddOn
from ...play.scenario import seconds
from ...process import LOOPBACK, Process
from .cloud import Cloud, Instance, with_gpu_label
from .player import FleetPlayer
from .pools import GPU, amount

_FLAGS = {
    "balanceSimilarNodeGroups": "balance-similar-node-groups={}",
    "enforceNodeGroupMinSize": "enforce-node-group-min-size={}",
    "expander": "expander={}",
    "initialNodeGroupBackoffDuration": "initial-node-group-backoff-duration={}",
    "maxCoresTotal": "cores-total=0:{}",
    "maxGpusTotal": "gpu-total=gpu:0:{}",
    "maxGracefulTerminationSec": "max-graceful-termination-sec={}",
    "maxMemoryTotal": "memory-total=0:{}",
    "maxNodeGroupBackoffDuration": "max-node-group-backoff-duration={}",
    "maxNodeProvisionTime": "max-node-provision-time={}",
    "maxNodesTotal": "max-nodes-total={}",
    "maxPodEvictionTime": "max-pod-eviction-time={}",
    "newPodScaleUpDelay": "new-pod-scale-up-delay={}",
    "scaleDownDelayAfterAdd": "scale-down-delay-after-add={}",
    "scaleDownGpuUtilizationThreshold": "scale-down-gpu-utilization-threshold={}",
    "scaleDownUnneededTime": "scale-down-unneeded-time={}",
    "scaleDownUnreadyTime": "scale-down-unready-time={}",
    "scaleDownUtilizationThreshold": "scale-down-utilization-threshold={}",
    "scanInterval": "scan-interval={}",
    "skipNodesWithCustomControllerPods": "skip-nodes-with-custom-controller-pods={}",
    "skipNodesWithLocalStorage": "skip-nodes-with-local-storage={}",
    "skipNodesWithSystemPods": "skip-nodes-with-system-pods={}",
    "unremovableNodeRecheckTimeout": "unremovable-node-recheck-timeout={}",
}
_LONG_READY = 600
"""It copies a node as its group's template only once that has been Ready for a minute."""
_WAIT_FOR_GPU_PODS = 30


class ClusterAutoscalerAddOn(AddOn):
    name = "cluster-autoscaler"
    watched = (("autoscaling.x-k8s.io/v1", "ProvisioningRequest"), ("v1", "Event"))


class ClusterAutoscalerPlayer(FleetPlayer):
    source = "cluster-autoscaler"
    _is_held, _is_judged = True, False

    def _start(self) -> None:
        if self._settings.get("balanceSimilarNodeGroups"):
            # A real provider tells the autoscaler to overlook the label with its group's name. This one cannot.
            self._pools = {name: replace(pool, is_labelled=False) for name, pool in self._pools.items()}
        self._cloud = self._running.enter_context(closing(Cloud(self._pools, self.now, self._may_look)))
        self._orders, self._booted = self._cloud.orders, set[str]()
        plane, settings = self._stage.plane, dict(self._settings)
        (config := plane.directory / "cloud.json").write_text(json.dumps({"address": f"{LOOPBACK}:{self._cloud.port}"}))
        if "maxMemoryTotal" in settings:
            settings["maxMemoryTotal"] = round(amount(settings["maxMemoryTotal"]) / 2**30)
        flags = [
            *(f"--kubeconfig={plane.kubeconfig}", "--cloud-provider=externalgrpc", f"--cloud-config={config}"),
            *(f"--address={LOOPBACK}:0", "--leader-elect=false", "--kube-client-qps=200", "--kube-client-burst=200"),
            *("--write-status-configmap=false", "--record-duplicated-events", "-v=2"),
            f"--enable-provisioning-requests={'ProvisioningRequest' in str(self._scenario.manifests)}",
            *(f"--{_FLAGS[name].format(value)}" for name, value in settings.items()),
        ]
        program = ClusterAutoscalerAddOn().program(plane, "cluster-autoscaler")
        self._autoscaler = self._running.enter_context(Process(program, flags, plane.directory / "autoscaler.log"))
        self._rest.wait(lambda: self._cloud.was_asked)
        self._show_slices()
        self._set_instances([Instance(pool, n, 0) for pool in self._pools.values() for n in range(pool.replicas)])

    def _show_slices(self) -> None:
        """This provider's templates have no slices, but the autoscaler remembers those of a node that it once saw."""
        empty = [pool for pool in self._pools.values() if not pool.replicas]
        if pools := [pool for pool in empty if pool.slices("") and pool.spec.get("templateHasDevices", True)]:
            self._set_instances([Instance(pool, "sample", 0) for pool in pools])
            self._is_held = False
            self._rest.wait(lambda: self._cloud.loops >= 2)
            self._is_held = True
            self._set_instances([])
            self._fleet.clear()

    def _set_instances(self, instances: list[Instance]) -> None:
        with self._cloud.lock:
            self._cloud.instances = {instance.name: instance for instance in instances}
        self._rest.settle()
        self._rest.wait(lambda: not self._is_delivering)

    @contextmanager
    def _holding(self) -> Iterator[None]:
        self._is_held = True
        yield
        self._is_held = False

    def _may_look(self) -> bool:
        """Is asked from the cloud's threads."""
        return not self._is_held and not self._is_delivering and self._is_judged

    def _is_awaiting_nodes(self) -> bool:
        with self._cloud.lock:
            return not all(instance.booted for instance in self._cloud.instances.values())

    def _is_booting(self) -> bool:
        with self._cloud.lock:
            coming = [each.ready_at for each in self._cloud.instances.values() if not each.booted]
        return any(at is not None and at < self.now() + 0.3 for at in coming)

    def _quiet_time(self) -> float:
        timers = [
            seconds(str(value))
            for name, value in self._settings.items()
            if name.endswith(("Time", "Timeout", "Add", "Delay"))
        ]
        has_waiting_gpus = any(GPU in str(pod["spec"]) for pod in self._mirror.waiting())
        return (
            max(sum(timers), _WAIT_FOR_GPU_PODS * has_waiting_gpus)
            + 4 * seconds(self._settings["scanInterval"])
            + 5 * bool(timers)
        )

    def _tend_cloud(self) -> None:
        self._is_judged = self.is_decided()
        with self._cloud.lock:
            instances = dict(self._cloud.instances)
        for name in self._booted - instances.keys():
            self._booted.remove(name)
            self._api.delete(objects.new("Node", name))
        for name, instance in instances.items():
            if not instance.booted and instance.ready_at is not None and instance.ready_at <= self.now():
                self._begin_delivery()
                self._enter(name, instance.pool.name, name)
                self._nodes.create(self._as_delivered(instance))
                instance.booted = True
                self._booted.add(name)

    def _as_delivered(self, instance: Instance) -> Json:
        node = with_gpu_label(instance.pool.node(instance.ordinal))
        since = kubelets.timestamp(time.time() - _LONG_READY * (self._zero is None))
        node["status"]["conditions"] = [{"type": "Ready", "status": "True", "lastTransitionTime": since}]
        node["spec"]["providerID"] = instance.name
        return node
