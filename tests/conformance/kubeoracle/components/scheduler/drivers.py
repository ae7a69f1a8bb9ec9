"""Stands in for the drivers, for which the scheduler waits before it binds."""

from ... import Json, objects
from ...api import Api

_SELECTED_NODE = "volume.kubernetes.io/selected-node"


def has_binding_conditions(items: list[Json]) -> bool:
    slices = objects.of_kind("ResourceSlice", items)
    return any("bindingConditions" in device for item in slices for device in item["spec"].get("devices", []))


def meet_binding_conditions(api: Api, claim: Json) -> None:
    met = {"status": "True", "reason": "Attached", "message": "", "lastTransitionTime": "2024-01-01T00:00:00Z"}
    devices = [
        {name: result[name] for name in ("driver", "pool", "device", "shareID") if name in result}
        | {"conditions": [{"type": condition, **met} for condition in result["bindingConditions"]]}
        for result in claim["status"].get("allocation", {}).get("devices", {}).get("results", [])
        if "bindingConditions" in result
    ]
    if devices and "devices" not in claim["status"]:
        api.patch(claim, {"status": {"devices": devices}}, "status")


def volume_for(claim: Json) -> Json:
    """Only its name."""
    return objects.new("PersistentVolume", f"made-for-{claim['metadata']['name']}")


def provision_volumes(api: Api) -> None:
    """Makes a disk in the zone of the node that the scheduler has chosen."""
    for claim in api.items("PersistentVolumeClaim"):
        metadata, spec = claim["metadata"], claim["spec"]
        if "volumeName" in spec or not (node := metadata.get("annotations", {}).get(_SELECTED_NODE)):
            continue
        volume = volume_for(claim)
        driver = api.get(objects.new("StorageClass", spec["storageClassName"]))["provisioner"]
        volume["spec"] = {
            "capacity": spec["resources"]["requests"],
            "accessModes": spec["accessModes"],
            "storageClassName": spec["storageClassName"],
            "claimRef": {name: metadata[name] for name in ("namespace", "name", "uid")},
            "csi": {"driver": driver, "volumeHandle": volume["metadata"]["name"]},
        }
        if zone := api.get(objects.new("Node", node))["metadata"]["labels"].get(objects.ZONE):
            volume["spec"]["nodeAffinity"] = {"required": objects.nodes_with(objects.ZONE, zone)}
        api.apply(volume)
