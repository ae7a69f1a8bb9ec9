"""Builders for Kubernetes objects, written as a user would write them."""

from collections.abc import Iterable, Mapping
from typing import Any

from . import Json
from .api import CLUSTER_SCOPED, api_version

HOSTNAME = "kubernetes.io/hostname"
ZONE = "topology.kubernetes.io/zone"
RACK = "example.com/rack"
IMAGE = "app:1"


def new(kind: str, name: str, namespace: str = "default", labels: Mapping[str, str] | None = None, **body: Any) -> Json:
    metadata: Json = {"name": name}
    if kind not in CLUSTER_SCOPED:
        metadata["namespace"] = namespace
    if labels:
        metadata["labels"] = dict(labels)
    return {"apiVersion": api_version(kind), "kind": kind, "metadata": metadata, **body}


def custom(version: str, kind: str, name: str, namespace: str = "", **body: Any) -> Json:
    """Of a kind that is not built in."""
    metadata = {"name": name, "namespace": namespace} if namespace else {"name": name}
    return {"apiVersion": version, "kind": kind, "metadata": metadata, **body}


def annotate(obj: Json, name: str, value: str) -> None:
    obj.setdefault("metadata", {}).setdefault("annotations", {})[name] = value


def as_list(items: Iterable[Json]) -> Json:
    return {"apiVersion": "v1", "kind": "List", "items": list(items)}


def of_kind(kind: str, items: Iterable[Json]) -> list[Json]:
    return [item for item in items if item["kind"] == kind]


def key(obj: Json) -> str:
    """NAMESPACE/NAME."""
    return f"{obj['metadata'].get('namespace', '')}/{obj['metadata']['name']}"


def condition(obj: Json, kind: str) -> Json:
    """The one whose type ends so; empty if there is none."""
    return next((each for each in obj.get("status", {}).get("conditions") or [] if each["type"].endswith(kind)), {})


def holds(obj: Json, kind: str) -> bool:
    return any(
        each["type"] == kind and each["status"] == "True" for each in obj.get("status", {}).get("conditions") or []
    )


def node(name: str, resources: Mapping[str, str], labels: Mapping[str, str] | None = None) -> Json:
    ready = {"type": "Ready", "status": "True", "reason": "KubeletReady"}
    status = {"capacity": dict(resources), "allocatable": dict(resources), "conditions": [ready]}
    return new("Node", name, labels={HOSTNAME: name, **(labels or {})}, spec={}, status=status)


def nodes_with(label: str, *values: str) -> Json:
    """A node selector."""
    return {"nodeSelectorTerms": [{"matchExpressions": [{"key": label, "operator": "In", "values": list(values)}]}]}


def container(name: str, requests: Mapping[str, str] | None = None) -> Json:
    """Extended resources and huge pages also get the equal limit that validation demands."""
    result: Json = {"name": name, "image": IMAGE}
    if requests:
        result["resources"] = {"requests": dict(requests)}
        if limits := {k: v for k, v in requests.items() if "/" in k or k.startswith("hugepages-")}:
            result["resources"]["limits"] = limits
    return result


def pod(
    name: str,
    requests: Mapping[str, str] | None = None,
    labels: Mapping[str, str] | None = None,
    namespace: str = "default",
    **spec: Any,
) -> Json:
    return new("Pod", name, namespace, labels, spec={"containers": [container("main", requests)], **spec})


def selectors(*expressions: str) -> list[Json]:
    return [{"cel": {"expression": expression}} for expression in expressions]


def device_class(name: str, *expressions: str) -> Json:
    return new("DeviceClass", name, spec={"selectors": selectors(*expressions)})


def resource_slice(node_name: str, driver: str, devices: list[Json], **spec: Any) -> Json:
    """A pool of one slice."""
    pool = {"name": node_name, "generation": 1, "resourceSliceCount": 1}
    body = {"driver": driver, "nodeName": node_name, "pool": pool, "devices": devices, **spec}
    return new("ResourceSlice", f"{node_name}-{driver}", spec=body)


def subrequest(name: str, class_name: str, *expressions: str, **fields: Any) -> Json:
    """One alternative of `firstAvailable`."""
    result: Json = {"name": name, "deviceClassName": class_name, **fields}
    if expressions:
        result["selectors"] = selectors(*expressions)
    return result


def request(name: str, class_name: str, *expressions: str, **fields: Any) -> Json:
    exactly = subrequest(name, class_name, *expressions, **fields)
    return {"name": exactly.pop("name"), "exactly": exactly}


def claim_spec(*requests: Json, constraints: Iterable[Json] = ()) -> Json:
    devices: Json = {"requests": list(requests)}
    if listed := list(constraints):
        devices["constraints"] = listed
    return {"devices": devices}


def use_claim(pod_spec: Json, alias: str, **source: str) -> None:
    """`source` is resourceClaimName or resourceClaimTemplateName."""
    pod_spec.setdefault("resourceClaims", []).append({"name": alias, **source})
    pod_spec["containers"][0].setdefault("resources", {}).setdefault("claims", []).append({"name": alias})


def attach_claim(consumer: Json, alias: str, spec: Json, template: bool = False) -> Json:
    """Makes the pod use a claim of its own, and returns the claim or its template."""
    name, namespace = f"{consumer['metadata']['name']}-{alias}", consumer["metadata"]["namespace"]
    if template:
        use_claim(consumer["spec"], alias, resourceClaimTemplateName=name)
        return new("ResourceClaimTemplate", name, namespace, spec={"spec": spec})
    use_claim(consumer["spec"], alias, resourceClaimName=name)
    return new("ResourceClaim", name, namespace, spec=spec)
