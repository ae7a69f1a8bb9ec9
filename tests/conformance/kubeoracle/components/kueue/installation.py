"""Kueue outside a pod. Only its webhooks listen, on the loopback address."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import yaml

from ... import Json, objects
from ...add_on import AddOn, encoded, webhook_at
from ...api import ApiError
from ...component import Setup
from ...control_plane import ControlPlane
from ...process import LOOPBACK, Process, free_ports, wait_for
from ...programs import find_binary

GROUP = "kueue.x-k8s.io"
VERSION = f"{GROUP}/v1beta2"
_NAMESPACE = "kueue-system"
_CONVERTED = ("clusterqueues", "cohorts", "localqueues", "multikueueclusters", "workloads")


def _make_certificate(folder: Path) -> Path:
    """Kueue's rotator takes it for authority and server, and leaves it alone. Without the rotator Kueue wants /etc."""
    folder.mkdir()
    names = f"subjectAltName=IP:{LOOPBACK},DNS:kueue-ca,DNS:kueue-webhook-service.{_NAMESPACE}.svc"
    for command in (
        "genrsa -traditional -out tls.key 2048",
        f"req -x509 -key tls.key -out tls.crt -days 365 -subj /CN=kueue-ca -addext {names}",
    ):
        subprocess.run([find_binary("openssl"), *command.split()], cwd=folder, check=True, capture_output=True)
    return folder / "tls.crt"


class KueueAddOn(AddOn):
    name = "kueue"
    watched = ((VERSION, "Workload"),)

    def start(self, plane: ControlPlane, setup: Setup) -> Iterator[Process]:
        (port,) = free_ports(1)
        certificate = _make_certificate(plane.directory / "webhook")
        header = {"apiVersion": f"config.{VERSION}", "kind": "Configuration"}
        public: Json = {**header, "integrations": {"frameworks": ["batch/job"]}, **(setup.kueue_config or {})}
        self._install(plane, port, certificate, public)
        local = {
            "webhook": {"host": LOOPBACK, "port": port, "certDir": str(certificate.parent)},
            "metrics": {"bindAddress": "0"},
            "health": {"healthProbeBindAddress": "0"},
            "pprofBindAddress": "0",
            "leaderElection": {"leaderElect": False},
            "featureGates": {**public.get("featureGates", {}), "VisibilityOnDemand": False, "MultiKueue": False},
        }
        path = plane.directory / "kueue.json"
        path.write_text(json.dumps(public | local))
        flags = [f"--config={path}", f"--kubeconfig={plane.kubeconfig}"]
        yield (kueue := Process(self.program(plane, "kueue"), flags, plane.directory / "kueue.log"))
        canary = objects.custom(VERSION, "ClusterQueue", "canary", spec={})

        def is_working() -> bool:
            kueue.check_alive()
            with suppress(ApiError):
                return bool(objects.condition(plane.api.apply(canary), "Active"))
            return False

        wait_for("Kueue", is_working, timeout=240, interval=1)
        plane.api.remove(canary)

    def _install(self, plane: ControlPlane, port: int, certificate: Path, config: Json) -> None:
        pair = {"crt": encoded(certificate), "key": encoded(certificate.with_suffix(".key"))}
        secret = {f"{role}.{part}": text for role in ("ca", "tls") for part, text in pair.items()}
        plane.api.create(objects.new("Namespace", _NAMESPACE))
        plane.api.create(objects.new("Secret", "kueue-webhook-server-cert", _NAMESPACE, data=secret))
        stored = {"controller_manager_config.yaml": yaml.safe_dump(config)}
        plane.api.create(objects.new("ConfigMap", "kueue-manager-config", _NAMESPACE, data=stored))

        definitions = self.manifests(plane, "CustomResourceDefinition")
        for spec in (definition["spec"] for definition in definitions):
            if spec["names"]["plural"] in _CONVERTED:
                hook = {"clientConfig": webhook_at(port, "/convert", certificate), "conversionReviewVersions": ["v1"]}
                spec["conversion"] = {"strategy": "Webhook", "webhook": hook}
        self.define(plane, definitions)

        for hooks in self.manifests(plane, "WebhookConfiguration"):
            hooks["metadata"]["name"] = f"kueue-{hooks['metadata']['name'].removeprefix('kueue-')}"
            hooks["webhooks"] = [
                {**hook, "clientConfig": webhook_at(port, hook["clientConfig"]["service"]["path"], certificate)}
                for hook in hooks["webhooks"]
                if hook["rules"][0]["apiGroups"][0] in (GROUP, "batch")
            ]
            plane.api.create(hooks)
