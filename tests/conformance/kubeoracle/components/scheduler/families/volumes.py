"""Persistent volumes: zones, local disks, late binding, claims for one pod, and the limits of a CSI driver."""

from typing import Any

from .... import Json, objects
from ....dice import Dice
from . import common
from .base import Blueprint

_DRIVER = "disk.example.com"


def _classes(dice: Dice) -> list[Json]:
    late: Json = {"volumeBindingMode": "WaitForFirstConsumer"}
    zones = [{"matchLabelExpressions": [{"key": objects.ZONE, "values": dice.some(common.ZONES, 1, 2)}]}]
    return [
        objects.new("StorageClass", "anywhere", provisioner=_DRIVER, **late),
        objects.new("StorageClass", "zonal", provisioner=_DRIVER, allowedTopologies=zones, **late),
        objects.new("StorageClass", "local", provisioner="kubernetes.io/no-provisioner", **late),
        objects.new("StorageClass", "static", provisioner="kubernetes.io/no-provisioner"),
    ]


def _csi_node(dice: Dice, node: Json) -> Json:
    name = node["metadata"]["name"]
    keys = [objects.ZONE] if objects.ZONE in node["metadata"]["labels"] else []
    driver = {"name": _DRIVER, "nodeID": name, "topologyKeys": keys, "allocatable": {"count": dice.pick(1, 2, 2, 8)}}
    return objects.new("CSINode", name, spec={"drivers": [driver]})


def _claim(name: str, storage_class: str, mode: str = "ReadWriteOnce", size: str = "10Gi") -> Json:
    spec = {"storageClassName": storage_class, "accessModes": [mode], "resources": {"requests": {"storage": size}}}
    return objects.new("PersistentVolumeClaim", name, spec=spec)


def _volume(name: str, storage_class: str, mode: str = "ReadWriteOnce", size: str = "10Gi", **more: Any) -> Json:
    spec = {"storageClassName": storage_class, "accessModes": [mode], "capacity": {"storage": size}, **more}
    return objects.new("PersistentVolume", name, spec=spec)


def _bound(dice: Dice, name: str, mode: str = "ReadWriteOnce") -> list[Json]:
    """A disk that says where it is by affinity, by a label as old ones do, or not at all."""
    volume = _volume(name, "static", mode, csi={"driver": _DRIVER, "volumeHandle": name})
    zones = dice.some(common.ZONES, 1, 2)
    if (style := dice.pick("affinity", "affinity", "label", "")) == "affinity":
        volume["spec"]["nodeAffinity"] = {"required": objects.nodes_with(objects.ZONE, *zones)}
    elif style:
        volume["metadata"]["labels"] = {
            dice.pick(objects.ZONE, "failure-domain.beta.kubernetes.io/zone"): "__".join(zones)
        }
    claim = _claim(name, "static", mode)
    claim["spec"]["volumeName"] = name
    return [volume, claim]


def _local(dice: Dice, name: str, nodes: list[Json]) -> list[Json]:
    """A claim, after the disks from which it may be served."""
    disks = [
        _volume(
            f"{name}-{index}",
            "local",
            size=dice.pick("5Gi", "20Gi", "100Gi"),
            local={"path": "/mnt/disk"},
            nodeAffinity={"required": objects.nodes_with(objects.HOSTNAME, dice.choice(common.names(nodes)))},
        )
        for index in range(dice.randint(0, 3))
    ]
    return [*disks, _claim(name, "local", size=dice.pick("1Gi", "10Gi", "50Gi"))]


def _mount(pod: Json, claim: str) -> None:
    volumes = pod["spec"].setdefault("volumes", [])
    volumes.append({"name": f"volume-{len(volumes)}", "persistentVolumeClaim": {"claimName": claim}})


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=6)
    fill = common.ballast(dice, nodes)
    for index in range(len(nodes)):
        pod = objects.pod(f"fill-{index}", common.small_requests(dice))
        _mount(pod, f"data-{index}")
        fill.append([*_bound(dice, f"data-{index}", dice.pick("ReadWriteOnce", "ReadWriteOncePod")), pod])

    def probe(name: str) -> list[Json]:
        pod, group = objects.pod(name, common.any_requests(dice)), []
        for index in range(dice.pick(1, 1, 2, 3)):
            claim = f"{name}-{index}"
            kind = dice.choices(["bound", "made", "local", "shared", "unbound", "absent"], [5, 5, 5, 3, 1, 1])[0]
            if kind == "bound":
                group += _bound(dice, claim)
            elif kind == "made":
                group.append(_claim(claim, dice.pick("anywhere", "zonal")))
            elif kind == "local":
                group += _local(dice, claim, nodes)
            elif kind == "unbound":
                group.append(_claim(claim, "static", size="1Ti"))
            _mount(pod, f"data-{dice.randrange(len(nodes))}" if kind == "shared" else claim)
        return [*group, common.pin(dice, pod, nodes) if dice.chance(0.15) else pod]

    limits = [_csi_node(dice, node) for node in nodes if dice.chance(0.85)]
    return Blueprint([*nodes, *_classes(dice), *limits], fill, probe)
