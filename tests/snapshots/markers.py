"""Plants a marker in the strings of objects, and says in which fields the markers that a snapshot has were planted."""

import re
from typing import Any

from fake_cluster import Json, as_json, parse

MARKER = re.compile(r"[Mm]arker(\d+)z")
FREE_FORM = set(
    "labels matchLabels nodeSelector nodeLabels requests limits capacity allocatable allocatedResources hard overhead "
    "podFixed minResources consumedCapacity counters attributes capability deserved resource outputs min max default "
    "defaultRequest maxLimitRequestRatio networkTopologyTypes".split()
)
# Parts that many kinds share are listed once, by a member that only they have.
SHARED = {
    "containers": "PodSpec",
    "replicatedJobs": "JobSetSpec",
    "headGroupSpec": "RayClusterSpec",
    "resourceGroups": "Quotas",
}
SHARED_BY_KEY = {
    "metadata": "ObjectMeta",
    "tolerations": "Toleration",
    "matchExpressions": "Requirement",
    "matchFields": "Requirement",
    "matchLabels": "matchLabels",
    "initContainers": "Container",
    "containers": "Container",
    "cel": "cel",
    "conditions": "Condition",
    "networkTopology": "NetworkTopology",
    "exactly": "DeviceRequest",
    "firstAvailable": "DeviceRequest",
}


class Planter:
    """With `spares_terms`, words such as `True` stay, so that what is read only after them is reached as well."""

    def __init__(self, spares_terms: bool) -> None:
        self.spares_terms = spares_terms
        self.fields: list[str] = []

    def marker(self, field: str) -> str:
        self.fields.append(field)
        return f"{'Mm'[len(self.fields) % 2]}arker{len(self.fields) - 1}z"

    def planted(self, obj: Json) -> Json:
        marked: Json = self.within(obj, obj["kind"], "")
        marked.update(apiVersion=obj["apiVersion"], kind=obj["kind"])
        if obj["kind"] == "ConfigMap":
            marked["metadata"].update({key: obj["metadata"].get(key, "") for key in ("name", "namespace")})
            for key, text in obj.get("data", {}).items():
                if key.endswith((".conf", ".yaml", ".json")) or key == "priorities":
                    inner = parse(text)[0]
                    header = {name: inner[name] for name in ("apiVersion", "kind") if name in inner}
                    marked["data"][key] = as_json({**self.within(inner, key, ""), **header})
        return marked

    def within(self, value: Any, field: str, key: str) -> Any:
        field = SHARED_BY_KEY.get(key, field)
        if isinstance(value, str):
            is_term = re.fullmatch("[A-Z][A-Za-z]*", value) or key in ("name", "source") and ".conf" in field
            return value if self.spares_terms and is_term else self.marker(field)
        if isinstance(value, list):
            return [self.within(item, field, "") for item in value]
        if not isinstance(value, dict):
            return value
        field = next((name for member, name in SHARED.items() if member in value), field)
        is_free = key in FREE_FORM and not value.keys() & {"nodeSelectorTerms", "requests", "podFixed", "driver"}
        is_free = is_free or field in ("priorities", "Service.spec.selector", "ReplicationController.spec.selector")
        marked = {
            name: self.within(member, f"{field}.{'*' if is_free else name}", "" if is_free else name)
            for name, member in value.items()
        }
        if key == "metadata":
            marked.setdefault("annotations", {})
            for name in ("example.com/note", "kubernetes.io/description", "volcano.sh/note", "stowage/recorded"):
                marked["annotations"][name] = self.marker(f"{field}.annotations.{name}")
        elif is_free and value:
            marked[self.marker(f"{field}.(key)")] = self.within(next(iter(value.values())), f"{field}.*", "")
        elif not is_free and not field.endswith(".attributes.*"):
            marked["fieldOfTomorrow"] = self.marker(f"{field}.fieldOfTomorrow")
        return marked

    def fields_in(self, snapshot: str) -> set[str]:
        return {self.fields[int(number)] for number in MARKER.findall(snapshot)}
