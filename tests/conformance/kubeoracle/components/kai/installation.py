"""KAI outside a pod: its kinds, its pod-grouper and its binder. Neither program listens."""

import json
from collections.abc import Iterator
from pathlib import Path

from ... import objects
from ...add_on import AddOn
from ...component import Setup
from ...control_plane import ControlPlane
from ...process import Process

SCHEDULER = "kai-scheduler"
RESERVATIONS = "kai-resource-reservation"
"""The namespace, and the ServiceAccount, of the pods that hold shared GPUs."""
GROUP = "pod-group-name"
"""The annotation by which a pod names its PodGroup."""
UNGROUPED = "example.com/ungrouped"
"""The pod-grouper sees only pods with this label. It would else write the PodGroup again at each change of a pod."""
VERSIONS = {
    "Queue": "scheduling.run.ai/v2",
    "PodGroup": "scheduling.run.ai/v2alpha2",
    "BindRequest": "scheduling.run.ai/v1alpha2",
    "Topology": "kai.scheduler/v1alpha1",
    "SchedulingShard": "kai.scheduler/v1",
}
UNLIMITED = ["--qps=5000", "--burst=5000"]
_RBAC = "rbac.authorization.k8s.io"


def scheduler_kubeconfig(plane: ControlPlane) -> Path:
    return plane.directory / "kai.kubeconfig"


def _make_scheduler_user(plane: ControlPlane) -> None:
    """One that may not write Events, of which the scheduler makes one for each waiting pod and cycle."""
    rules = [
        {"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list", "watch"]},
        {"apiGroups": [""], "resources": ["pods", "pods/status"], "verbs": ["*"]},
        {"apiGroups": ["scheduling.run.ai"], "resources": ["*"], "verbs": ["*"]},
    ]
    role, user = ({"apiGroup": _RBAC, "kind": kind, "name": SCHEDULER} for kind in ("ClusterRole", "User"))
    plane.api.create(objects.custom(f"{_RBAC}/v1", "ClusterRole", SCHEDULER, rules=rules))
    plane.api.create(objects.custom(f"{_RBAC}/v1", "ClusterRoleBinding", SCHEDULER, roleRef=role, subjects=[user]))
    credentials = json.loads(plane.kubeconfig.read_text())
    credentials["users"][0]["user"]["as"] = SCHEDULER
    scheduler_kubeconfig(plane).write_text(json.dumps(credentials))


class KaiAddOn(AddOn):
    name = "kai"
    watched = tuple((VERSIONS[kind], kind) for kind in ("PodGroup", "BindRequest"))

    def start(self, plane: ControlPlane, setup: Setup) -> Iterator[Process]:
        definitions = self.manifests(plane, "CustomResourceDefinition")
        self.define(plane, [each for each in definitions if each["spec"]["names"]["kind"] in VERSIONS])
        plane.api.create(objects.new("Namespace", RESERVATIONS))
        plane.api.create(objects.new("ServiceAccount", RESERVATIONS, RESERVATIONS))
        _make_scheduler_user(plane)
        yield self._run(plane, "podgrouper", f"--pod-label-selector={UNGROUPED}=true")
        # That plugin only fills the ConfigMaps that the admission webhook, which is not run, would have named.
        yield self._run(plane, "binder", f"--plugins={json.dumps({'gpusharing': {'enabled': False}})}")

    def _run(self, plane: ControlPlane, name: str, flag: str) -> Process:
        flags = [f"--kubeconfig={plane.kubeconfig}", "--metrics-bind-address=0", "--health-probe-bind-address=0"]
        flags += [*UNLIMITED, "--zap-log-level=error", flag]
        return Process(self.program(plane, name), flags, plane.directory / f"{name}.log")
