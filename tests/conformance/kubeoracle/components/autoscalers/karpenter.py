"""The real Karpenter, with the `kwok` provider, which makes Node objects and leaves the rest to us."""

import copy
import json
import socket
import time
from collections import Counter
from contextlib import AbstractContextManager

from ... import Json, OracleError, kubelets, objects
from ...add_on import AddOn
from ...api import allow_missing
from ...objects import HOSTNAME, ZONE, condition, holds
from ...play.scenario import Action, seconds
from ...process import Process
from .player import FleetPlayer
from .pools import CAPACITY_TYPE, INSTANCE_TYPE, POOL, Pool, amount

VERSION = "karpenter.sh/v1"
NODE_CLASS = {"group": "karpenter.kwok.sh", "kind": "KWOKNodeClass", "name": "class"}
_OVERHEAD = {"cpu": 0.1, "memory": 10 * 2**20}
"""What the provider takes from every type's capacity."""
_KEEP = "karpenter.sh/do-not-disrupt"


def _labels(pool: Pool) -> Json:
    labels = {INSTANCE_TYPE: pool.name, **pool.node(0)["metadata"]["labels"]}
    return {key: value for key, value in labels.items() if key not in (HOSTNAME, ZONE)}


def _requirements(labels: Json) -> list[Json]:
    return [
        {"key": key, "operator": "In", "values": [value]} if value else {"key": key, "operator": "DoesNotExist"}
        for key, value in labels.items()
    ]


def _capacity(pool: Pool) -> Json:
    allocatable = pool.node(0)["status"]["allocatable"]
    return {
        **allocatable,
        **{key: f"{round((amount(allocatable[key]) + more) * 1000)}m" for key, more in _OVERHEAD.items()},
    }


def _node_class(delay: int) -> Json:
    return objects.custom(
        "karpenter.kwok.sh/v1alpha1",
        NODE_CLASS["kind"],
        NODE_CLASS["name"],
        spec={"nodeRegistrationDelay": f"{delay}s"},
    )


class KarpenterAddOn(AddOn):
    name = "karpenter"
    watched = ((VERSION, "NodeClaim"), ("v1", "Event"))


class KarpenterPlayer(FleetPlayer):
    source = "karpenter"

    def _start(self) -> None:
        if len(socket.if_nameindex()) > 1:
            raise OracleError("Karpenter listens on every interface, so it runs only where there is no network")
        plane = self._stage.plane
        (self._delay,) = {pool.delay for pool in self._pools.values()}
        self._due: dict[str, float] = {}
        """When the node of each claim is to come."""
        self._ordinals = Counter({pool.name: pool.replicas for pool in self._pools.values()})
        (types := plane.directory / "types.json").write_text(
            json.dumps(list(map(self._instance_type, self._pools.values())))
        )
        self._apply(_node_class(0))
        ours = [obj for obj in objects.of_kind("NodePool", self._scenario.manifests) if obj["apiVersion"] == VERSION]
        self._node_pools = [self._localised(obj) for obj in ours]
        for node_pool in self._node_pools:
            self._apply(node_pool)
        flags = [f"--instance-types-file-path={types}", "--disable-leader-election", "--log-level=debug"]
        flags += ["--metrics-port=0", "--health-probe-port=0"]
        program, log = KarpenterAddOn().program(plane, "karpenter"), plane.directory / "autoscaler.log"
        self._autoscaler = self._running.enter_context(Process(program, flags, log, KUBECONFIG=str(plane.kubeconfig)))
        self._rest.wait(lambda: all(map(self._is_ready, self._node_pools)), pause=0.3)
        owner = self._api.get(
            max(self._node_pools, key=lambda each: (each["spec"].get("weight", 0), each["metadata"]["name"]))
        )
        first = [self._claim(owner, pool, ordinal) for pool in self._pools.values() for ordinal in range(pool.replicas)]
        self._rest.wait(
            lambda: len(self._fleet) == len(first) and not (self._is_awaiting_nodes() or self._is_delivering)
        )
        self._apply(_node_class(self._delay))

    def _holding(self) -> AbstractContextManager[object]:
        return self._autoscaler.paused()

    def _let_loose(self) -> None:
        for obj in [*self._mirror.objects["Node"].values(), *self._mirror.objects["NodeClaim"].values()]:
            self._api.patch(obj, {"metadata": {"annotations": {_KEEP: None}}})

    def _perform(self, action: Action) -> None:
        if action.verb == "reclaimNode":
            # As a provider's interruption controller does at the warning.
            node = self._mirror.objects["Node"][self._real_name(action.target)]
            self._api.delete(self._mirror.objects["NodeClaim"][node["metadata"]["labels"][HOSTNAME]])
        else:
            super()._perform(action)

    def _is_awaiting_nodes(self) -> bool:
        return not all(holds(claim, "Initialized") for claim in self._mirror.objects["NodeClaim"].values())

    def _is_booting(self) -> bool:
        claims = self._mirror.objects["NodeClaim"]
        return any(
            -0.5 < time.monotonic() - due < 5 and name in claims and not holds(claims[name], "Registered")
            for name, due in self._due.items()
        )

    def _quiet_time(self) -> float:
        """It looks every 10 s, and again 15 s before it acts."""
        specs = [node_pool["spec"] for node_pool in self._node_pools]
        waits = [spec["disruption"]["consolidateAfter"] for spec in specs]
        waits += [
            spec["template"]["spec"].get(timer, "1h")
            for spec in specs
            for timer in ("expireAfter", "terminationGracePeriod")
        ]
        short = [seconds(wait) + 36 for wait in waits if seconds(wait) < self._scenario.until]
        has_changed = any(
            action.target["kind"] == "NodePool" for action in self._scenario.actions() if action.verb == "apply"
        )
        return max([*short, 36 if has_changed else 13])

    def _tend_cloud(self) -> None:
        if self._is_booting():
            self._begin_delivery()
        for name, node in self._mirror.objects["Node"].items():
            lag = seconds(self._pools[self._fleet[name]["pool"]].spec.get("devicesAppearAfter", "0s"))
            taints = node["spec"].get("taints", [])
            kept = [taint for taint in taints if taint["key"] != "example.com/starting"]
            if kept != taints and (self._zero is None or self._mirror.now >= self._fleet[name]["addedAt"] + lag):
                node["spec"]["taints"] = kept
                self._api.patch(node, {"spec": {"taints": kept}})

    def observe(self, obj: Json, gone: bool) -> None:
        name, labels = obj["metadata"]["name"], obj["metadata"].get("labels", {})
        if self._is_over:
            return
        if obj["kind"] == "Node" and name not in self._fleet:
            self._begin_delivery()
            pool = self._pools[labels[POOL]]
            self._enter(name, pool.name, labels[HOSTNAME] if self._zero is None else self._next_name(pool))
            ready = {"type": "Ready", "status": "True", "lastTransitionTime": kubelets.timestamp()}
            self._api.patch(obj, {"status": {"capacity": _capacity(pool), "conditions": [ready]}}, "status")
        elif obj["kind"] == "NodeClaim" and name not in self._due and POOL in labels and holds(obj, "Launched"):
            self._due[name] = time.monotonic() + self._delay * (self._zero is not None)
            # The provider reports the pods' requests as the capacity, which would count wrongly against limits.
            with allow_missing():
                self._api.patch(obj, {"status": {"capacity": _capacity(self._pools[labels[POOL]])}}, "status")
        super().observe(obj, gone)

    def _next_name(self, pool: Pool) -> str:
        self._ordinals[pool.name] += 1
        return f"{pool.name}-{self._ordinals[pool.name] - 1}"

    def _is_ready(self, node_pool: Json) -> bool:
        now = self._api.get(node_pool)
        return holds(now, "Ready") and bool(condition(now, "NodeClassReady")) and "annotations" in now["metadata"]

    def _instance_type(self, pool: Pool) -> Json:
        """The provider has labels only on offerings. One that other pools have, and this one lacks, must be absent."""
        labels = {key: "" for other in self._pools.values() for key in _labels(other)} | _labels(pool)
        name = labels.pop(INSTANCE_TYPE)
        prices = {"on-demand": pool.spec} | ({"spot": pool.spec["spot"]} if "spot" in pool.spec else {})
        offerings = [
            {"Price": terms["pricePerHour"], "Requirements": _requirements({**labels, CAPACITY_TYPE: kind, ZONE: zone})}
            for kind, terms in prices.items()
            for zone in pool.spec["zones"]
        ]
        platform = {"architecture": "amd64", "operatingSystems": ["linux"]}
        return {"name": name, "offerings": offerings, "resources": _capacity(pool), **platform}

    def _claim(self, node_pool: Json, pool: Pool, ordinal: int) -> Json:
        """For one of a pool's first nodes. It is kept from being disrupted until the workloads are in."""
        template, owner = copy.deepcopy(node_pool["spec"]["template"]), node_pool["metadata"]
        zone = pool.node(ordinal)["metadata"]["labels"][ZONE]
        spec = template["spec"] | {
            "requirements": _requirements({INSTANCE_TYPE: _labels(pool)[INSTANCE_TYPE], ZONE: zone})
        }
        claim = objects.custom(VERSION, "NodeClaim", f"{pool.name}-{ordinal}", spec=spec)
        claim["metadata"] |= {
            "labels": {**template.get("metadata", {}).get("labels", {}), "karpenter.sh/nodepool": owner["name"]},
            "annotations": {**owner["annotations"], _KEEP: "true"},
            "ownerReferences": [
                {"apiVersion": VERSION, "kind": "NodePool", "name": owner["name"], "uid": owner["uid"]}
            ],
        }
        return self._api.create(claim)
