"""A Job through Kueue's admission check, a ProvisioningRequest, the Cluster Autoscaler and the scheduler."""

from ... import Json, objects
from ..kueue.installation import GROUP, VERSION
from .cluster_autoscaler import ClusterAutoscalerPlayer
from .cluster_autoscaler_families import draw_pools
from .draft import Fleet, families, pod_spec
from .pools import GPU


def provisioning(d: Fleet) -> None:
    d.cut = None
    for pool in draw_pools(d, 0, d.randint(1, 2)).values():
        pool["replicas"] = int(d.chance(0.3))
    kind = d.pick(*["best-effort-atomic-scale-up"] * 4, "check-capacity")
    quotas = {"cpu": "1000", "memory": "10Ti", GPU: str(d.pick(12, 64))}
    resources = [{"name": name, "nominalQuota": quota} for name, quota in quotas.items()]
    parameters = {"apiGroup": GROUP, "kind": "ProvisioningRequestConfig", "name": "order"}
    specs: dict[str, Json] = {
        "ResourceFlavor": {},
        "ProvisioningRequestConfig": {"provisioningClassName": f"{kind}.autoscaling.x-k8s.io"},
        "AdmissionCheck": {"controllerName": f"{GROUP}/provisioning-request", "parameters": parameters},
        "ClusterQueue": {
            "namespaceSelector": {},
            "resourceGroups": [
                {"coveredResources": list(quotas), "flavors": [{"name": "order", "resources": resources}]}
            ],
            "admissionChecksStrategy": {"admissionChecks": [{"name": "order"}]},
        },
        "LocalQueue": {"clusterQueue": "order"},
    }
    for kind, spec in specs.items():
        d.add(objects.custom(VERSION, kind, "order", spec=spec))
    for number in range(d.randint(1, 2)):
        d.now = 30 * number
        job = d.workload(f"train{number}", d.randint(1, 4), pod_spec(*d.size(8), d.pick(1, 1, 2, 4)), "Job")
        job["metadata"]["labels"] = {f"{GROUP}/queue-name": "order"}


FAMILIES = families(ClusterAutoscalerPlayer, provisioning)
