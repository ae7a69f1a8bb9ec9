"""Pods that use something which only some kubelets declare."""

from .... import Json, objects
from ....dice import Dice
from . import common
from .base import Blueprint

_RESTART_ALL = "RestartAllContainersOnContainerExits"
_HOST_NETWORK = "UserNamespacesHostNetworkSupport"


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=6)
    for node in nodes:
        node["status"]["declaredFeatures"] = sorted(dice.some([_RESTART_ALL, _HOST_NETWORK, "SomethingElse"], 0, 2))

    def probe(name: str) -> list[Json]:
        pod = objects.pod(name, common.any_requests(dice))
        if dice.chance(0.7):
            container = pod["spec"]["containers"][0]
            if dice.chance(0.3):
                container = pod["spec"].setdefault("initContainers", [objects.container("prepare")])[0]
            action = dice.pick("RestartAllContainers", "RestartAllContainers", "Restart")
            container["restartPolicy"] = "Never"
            container["restartPolicyRules"] = [{"action": action, "exitCodes": {"operator": "In", "values": [42]}}]
        if dice.chance(0.4):
            pod["spec"] |= {"hostNetwork": dice.chance(0.8), "hostUsers": False}
        return [common.pin(dice, pod, nodes) if dice.chance(0.3) else pod]

    gates = {_HOST_NETWORK: True} | ({"NodeDeclaredFeatures": True, _RESTART_ALL: True} if dice.minor == 35 else {})
    return Blueprint(nodes, common.ballast(dice, nodes), probe, gates=gates)
