"""Host port conflicts by number, protocol and address."""

from .... import Json, objects
from ....dice import Dice
from . import common
from .base import Blueprint

_PORTS = [80, 443, 9100]
_ADDRESSES = ["0.0.0.0", "192.0.2.1", "192.0.2.2"]


def open_ports(dice: Dice, pod: Json) -> None:
    spec = pod["spec"]
    host_network = dice.chance(0.15)
    ports = []
    for number in dice.some(_PORTS, 1, 2):
        port: Json = {"containerPort": number}
        if not host_network and dice.chance(0.93):
            port["hostPort"] = number
        if dice.chance(0.25):
            port["protocol"] = dice.pick("TCP", "UDP", "UDP", "SCTP")
        if dice.chance(0.3):
            port["hostIP"] = dice.choice(_ADDRESSES)
        ports.append(port)
    if host_network:
        spec["hostNetwork"] = True
    if dice.chance(0.2):
        sidecar: Json = dice.choice([{}, {"restartPolicy": "Always"}])
        spec["initContainers"] = [objects.container("proxy") | sidecar | {"ports": ports}]
    else:
        spec["containers"][0]["ports"] = ports


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=8)

    def group(name: str) -> list[Json]:
        pod = objects.pod(name, common.small_requests(dice))
        open_ports(dice, pod)
        return [pod]

    fill = [group(f"fill-{i}") for i in range(round(dice.uniform(2, 3.2) * len(nodes)))]
    return Blueprint(nodes, fill, group, finished={"fill-0"})
