"""The objects of one case in a running control plane: dumping, loading and clearing them."""

import copy

from ... import Json, objects
from ...api import Api
from ...process import wait_for

# In the order of loading. Templates follow pods and claims, or the claim controller would generate new claims.
_CASE_KINDS = [
    "Node",
    "DeviceClass",
    "ResourceSlice",
    "DeviceTaintRule",
    "Service",
    "StorageClass",
    "CSINode",
    "PersistentVolume",
    "PersistentVolumeClaim",
    "Pod",
    "ResourceClaim",
    "ResourceClaimTemplate",
    "PodDisruptionBudget",
]
_FIXTURE_KINDS = ["Namespace", "PriorityClass", "RuntimeClass"]
_SERVER_METADATA = ("uid", "resourceVersion", "creationTimestamp", "generation", "managedFields")


def dump(api: Api, managed_fields: bool) -> list[Json]:
    items = [item for kind in _FIXTURE_KINDS + _CASE_KINDS for item in api.items(kind)]
    for item in [] if managed_fields else items:
        item["metadata"].pop("managedFields", None)
    return items


def load(api: Api, items: list[Json]) -> None:
    """Creates dumped objects again, with their status. References to a pod follow its new UID."""
    uids: dict[str, str] = {}
    for kind in _CASE_KINDS:
        for original in objects.of_kind(kind, items):
            if _built_in(original):
                continue
            obj = copy.deepcopy(original)
            for name in _SERVER_METADATA:
                obj["metadata"].pop(name, None)
            for reference in pod_references(obj):
                reference["uid"] = uids[reference["uid"]]
            uids[original["metadata"]["uid"]] = api.create(obj)["metadata"]["uid"]
            if kind in ("Pod", "ResourceClaim") and obj.get("status"):
                api.patch(obj, {"status": obj["status"]}, "status")


def clear(api: Api) -> None:
    for kind in _CASE_KINDS:
        for obj in api.items(kind):
            if not _built_in(obj):
                api.remove(obj)


def pod_references(claim: Json) -> list[Json]:
    """The owners and the users of a claim."""
    return [*claim["metadata"].get("ownerReferences", []), *claim.get("status", {}).get("reservedFor", [])]


def wait_for_budgets(api: Api) -> None:
    """Waits until every PodDisruptionBudget has counted its running pods."""
    running = [pod["metadata"] for pod in api.items("Pod") if pod["status"]["phase"] == "Running"]

    def counted(budget: Json) -> bool:
        namespace, labels = budget["metadata"]["namespace"], budget["spec"]["selector"]["matchLabels"]
        count = sum(m["namespace"] == namespace and labels.items() <= m.get("labels", {}).items() for m in running)
        return "observedGeneration" in budget["status"] and budget["status"]["currentHealthy"] == count

    wait_for("disruption budgets", lambda: all(map(counted, api.items("PodDisruptionBudget"))))


def _built_in(obj: Json) -> bool:
    return obj["kind"] == "Service" and objects.key(obj) == "default/kubernetes"
