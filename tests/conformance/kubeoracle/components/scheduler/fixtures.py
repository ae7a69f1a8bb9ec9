"""Objects that every case has. They are made once, so that admission never sees them late."""

from ... import Json
from ...objects import new

TEAM_NAMESPACES = ["default", "team-a", "team-b"]
ADMIN_NAMESPACE = "ops"
PRIORITIES = {"scavenger": -10, "low": 100, "medium": 1000, "high": 10_000}
NEVER_PREEMPTS = "high-patient"
RUNTIME_CLASS = "sandbox"


def fixtures() -> list[Json]:
    return [
        new("Namespace", "team-a", labels={"org": "research"}),
        new("Namespace", "team-b", labels={"org": "product"}),
        new("Namespace", ADMIN_NAMESPACE, labels={"resource.kubernetes.io/admin-access": "true"}),
        *(new("ServiceAccount", "default", namespace) for namespace in [*TEAM_NAMESPACES, ADMIN_NAMESPACE]),
        *(new("PriorityClass", name, value=value) for name, value in PRIORITIES.items()),
        new("PriorityClass", NEVER_PREEMPTS, value=20_000, preemptionPolicy="Never"),
        new("RuntimeClass", RUNTIME_CLASS, handler="sandbox", overhead={"podFixed": {"cpu": "750m", "memory": "1Gi"}}),
    ]
