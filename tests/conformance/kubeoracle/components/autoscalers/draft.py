"""The parts from which the autoscalers' scenarios are put together."""

from collections.abc import Callable
from dataclasses import replace

from ... import Json, objects
from ...component import Family
from ...dice import Dice
from ...objects import HOSTNAME, ZONE
from ...play.draft import Draft
from ...play.played import drawn
from ...play.player import Player
from ...play.scenario import Scenario
from .pools import GPU

DRIVER = "gpu.example.com"


def pod_spec(cpu: float, memory: float, gpus: int = 0, **fields: object) -> Json:
    requests = {"cpu": f"{round(cpu * 1000)}m", "memory": f"{round(memory * 1024)}Mi"} | (
        {GPU: str(gpus)} if gpus else {}
    )
    return {"terminationGracePeriodSeconds": 1, "containers": [objects.container("main", requests)], **fields}


def one_of(key: str, *values: str, operator: str = "In") -> Json:
    return {"key": key, "operator": operator, "values": list(values)}


def prefers(key: str, value: str) -> Json:
    term = {"weight": 100, "preference": {"matchExpressions": [one_of(key, value)]}}
    return {"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": [term]}}


def claiming(template: str) -> Json:
    return {"resourceClaims": [{"name": "devices", "resourceClaimTemplateName": template}]}


class Fleet(Draft):
    """A first wave of work, and perhaps a second. A snapshot is taken between them, or else at the start."""

    step = 55
    until = 280

    def __init__(self, dice: Dice) -> None:
        super().__init__(dice)
        self.chance, self.pick, self.randint = dice.chance, dice.pick, dice.randint
        self.autoscaler: Json = self.settings.setdefault("autoscaler", {})
        self.cut = 0 if self.continues else None

    def scenario(self, name: str) -> Scenario:
        return replace(super().scenario(name), until=self.until)

    def maybe_second_wave(self) -> None:
        if self.continues:
            self.tick()
            self.cut = self.now - 2

    def size(self, most: int) -> tuple[float, float]:
        """CPUs, and GiB."""
        cpu = self.randint(4, most * 10) / 10
        return cpu, round(cpu * self.dice.uniform(1.2, 6.5), 1)

    def pool(self, name: str, cpu: int, memory: int, gpus: int = 0, **spec: object) -> Json:
        """Memory is in GiB. What is kept from pods is what Karpenter's test provider keeps. Gives its spec."""
        common = {"pods": "110"} | ({GPU: str(gpus)} if gpus else {})
        status = {
            "capacity": {"cpu": str(cpu), "memory": f"{memory}Gi", **common},
            "allocatable": {"cpu": f"{cpu * 1000 - 100}m", "memory": f"{memory * 1024 - 10}Mi", **common},
        }
        defaults = {"replicas": 0, "minReplicas": 0, "maxReplicas": 50, "provisionDelay": "10s"}
        whole: Json = {"template": {"node": {"status": status}}, **defaults, **spec}
        self.add(objects.custom("stowage/v1", "NodePool", name, spec=whole))
        return whole

    def workload(self, name: str, count: int, spec: Json, kind: str = "Deployment") -> Json:
        body: Json = {"template": {"metadata": {"labels": {"app": name}}, "spec": spec}}
        if kind == "Job":
            spec["restartPolicy"] = "Never"
            body |= {"parallelism": count, "completions": count}
        else:
            body |= {"selector": {"matchLabels": {"app": name}}} | ({} if kind == "DaemonSet" else {"replicas": count})
        return self.add(self.new(kind, name, spec=body))

    def daemon_set(self, cpu: float, **fields: object) -> None:
        spec = pod_spec(cpu, 0.5, tolerations=[{"operator": "Exists"}], priorityClassName="system-node-critical")
        self.workload("agent", 0, spec | fields, "DaemonSet")

    def bare_pod(self, name: str, spec: Json) -> Json:
        return self.add(objects.new("Pod", name, labels={"app": name}, spec=spec))

    def budget(self, app: str, **spec: object) -> Json:
        return self.add(self.new("PodDisruptionBudget", app, spec=dict(spec, selector={"matchLabels": {"app": app}})))

    def claim_template(self, name: str, together: bool = False, **exactly: object) -> None:
        if not self.named("DeviceClass"):
            self.manifests.append(objects.device_class(DRIVER, f"device.driver == '{DRIVER}'"))
        constraints = [{"matchAttribute": f"{DRIVER}/island"}] * together
        claim = objects.claim_spec(objects.request("gpu", DRIVER, **exactly), constraints=constraints)
        self.add(self.new("ResourceClaimTemplate", name, spec={"spec": claim}))

    def give_devices(self, pool: Json, shared: bool = False) -> None:
        model, islands = self.pick("old", "new"), self.pick(1, 2)
        shares: Json = {"allowMultipleAllocations": True, "capacity": {"memory": {"value": "80Gi"}}} if shared else {}
        devices = [
            {"name": f"gpu-{n}", "attributes": {"model": {"string": model}, "island": {"int": n % islands}}, **shares}
            for n in range(self.pick(1, 2, 4, 8))
        ]
        pool["template"]["resourceSlices"] = [{"driver": DRIVER, "devices": devices}]

    def constrain(self, name: str, spec: Json, *rules: str) -> None:
        """Keeps the pods of a workload apart or together, by one of the rules."""
        rule, key = self.pick(*rules), self.pick(HOSTNAME, ZONE)
        term: Json = {"labelSelector": {"matchLabels": {"app": name}}, "topologyKey": key}
        if rule in ("podAntiAffinity", "podAffinity"):
            spec["affinity"] = {rule: {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}
        elif rule == "port":
            spec["containers"][0]["ports"] = [{"containerPort": 80, "hostPort": 8000 + len(self.manifests)}]
        elif rule == "minDomains":
            more = {"topologyKey": HOSTNAME, "whenUnsatisfiable": "DoNotSchedule", rule: self.randint(3, 4)}
            spec["topologySpreadConstraints"] = [term | more | {"maxSkew": self.randint(1, 2)}]
        else:
            spec["topologySpreadConstraints"] = [term | {"whenUnsatisfiable": rule, "maxSkew": self.pick(1, 1, 2)}]


def families(player: type[Player], *fills: Callable[[Fleet], None]) -> list[Family]:
    def family(fill: Callable[[Fleet], None]) -> Family:
        def draw(dice: Dice) -> Fleet:
            fill(fleet := Fleet(dice))
            return fleet

        return drawn(fill.__name__.replace("_", "-"), draw, player=player)

    return list(map(family, fills))
