"""Volcano outside a pod. Only its webhooks listen, on the loopback address."""

import json
import socket
from collections.abc import Iterator

from ... import objects
from ...add_on import AddOn, webhook_at
from ...component import Setup
from ...control_plane import ControlPlane
from ...process import LOOPBACK, Process, free_ports, wait_for
from .pacer import SCHEDULER_USER

BATCH, SCHEDULING = "batch.volcano.sh/v1alpha1", "scheduling.volcano.sh/v1beta1"
CONFIG_KEY = "volcano-scheduler.conf"
_UNLIMITED = ["--kube-api-qps=5000", "--kube-api-burst=5000"]


class VolcanoAddOn(AddOn):
    name = "volcano"
    watched = ((BATCH, "Job"), (SCHEDULING, "PodGroup"), ("v1", "Event"))

    def start(self, plane: ControlPlane, setup: Setup) -> Iterator[Process]:
        definitions = self.manifests(plane, "CustomResourceDefinition")
        self.define(plane, [each for each in definitions if each["spec"]["group"] != "flow.volcano.sh"])
        root = plane.api.create(objects.custom(SCHEDULING, "Queue", "root", spec={"weight": 1, "reclaimable": False}))
        # For the pacer.
        plane.api.patch(root, {"status": {"allocated": {"example.com/pace": "1"}}}, "status")

        (port,) = free_ports(1)
        certificate = plane.directory / "serving.crt"
        flags = [f"--listen-address={LOOPBACK}", f"--port={port}", f"--webhook-url=https://{LOOPBACK}:{port}"]
        flags += [f"--tls-cert-file={certificate}", f"--ca-cert-file={certificate}"]
        flags += [f"--tls-private-key-file={certificate.with_suffix('.key')}"]
        flags += [f"--enabled-admission={','.join(self._register_webhooks(plane, port))}"]
        yield (webhooks := self._run(plane, "vc-webhook-manager", flags))

        def listens() -> bool:
            webhooks.check_alive()
            with socket.socket() as probe:
                return probe.connect_ex((LOOPBACK, port)) == 0

        wait_for("Volcano's webhooks", listens, timeout=120, interval=0.2)
        controllers = ",".join(f"{name}-controller" for name in ("job", "pg", "queue", "hyperNode"))
        yield self._run(plane, "vc-controller-manager", [f"--controllers={controllers}", "--leader-elect=false"])

    def start_scheduler(self, plane: ControlPlane, config: str) -> Process:
        """Without a configuration it has the release's."""
        path = plane.directory / "volcano" / CONFIG_KEY
        path.parent.mkdir(exist_ok=True)
        shipped = (each["data"].get(CONFIG_KEY) for each in self.manifests(plane, "ConfigMap"))
        path.write_text(config or next(filter(None, shipped)))
        credentials = json.loads(plane.kubeconfig.read_text())
        credentials["users"][0]["user"] |= {"as": SCHEDULER_USER, "as-groups": ["system:masters"]}
        (kubeconfig := plane.directory / "volcano.kubeconfig").write_text(json.dumps(credentials))
        flags = [f"--scheduler-conf={path}", "--leader-elect=false", "--cache-dumper=false", "--schedule-period=1ms"]
        return self._run(plane, "vc-scheduler", [*flags, f"--kubeconfig={kubeconfig}"])

    def _run(self, plane: ControlPlane, name: str, flags: list[str]) -> Process:
        flags = [f"--kubeconfig={plane.kubeconfig}", *_UNLIMITED, *flags]
        log = plane.directory / f"{name}.log"
        return Process(self.program(plane, name), flags, log, DEBUG_SOCKET_DIR=str(plane.directory))

    def _register_webhooks(self, plane: ControlPlane, port: int) -> list[str]:
        """Gives their paths. None is asked about a deletion, so that a play can be cleared away."""
        paths = []
        for hooks in self.manifests(plane, "WebhookConfiguration"):
            for hook in hooks["webhooks"]:
                paths.append(hook["clientConfig"]["service"]["path"])
                hook["clientConfig"] = webhook_at(port, paths[-1], plane.directory / "serving.crt")
                for rule in hook["rules"]:
                    rule["operations"] = [verb for verb in rule["operations"] if verb != "DELETE"]
            plane.api.create(hooks)
        return paths
