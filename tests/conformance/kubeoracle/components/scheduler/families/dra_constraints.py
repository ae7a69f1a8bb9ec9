"""matchAttribute and distinctAttribute, such as a GPU and a NIC on one PCIe root.

On 1.34, distinctAttribute names only an attribute that no two devices share: see "Defects" in the README.
"""

from .... import Json, objects
from ....dice import Dice
from . import common, dra
from .base import Blueprint

_SHARED_ATTRIBUTES = [dra.PCIE_ROOT, dra.PCIE_ROOT, "example.com/numa"]
_GPU_ATTRIBUTES = [f"{dra.GPU}/{name}" for name in ("model", "nvlinkDomain", "ecc", "computeCapability")]


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=6)
    cluster = [
        *nodes,
        *map(dra.driver_class, (dra.GPU, dra.NIC)),
        *dra.slices(nodes, dra.GPU, lambda: dra.gpus(dice, dice.pick(4, 6, 8), mixed=0.5)),
        *dra.slices(dra.most_of(dice, nodes), dra.NIC, lambda: dra.nics(dice, dice.randint(1, 4))),
    ]
    gates = dra.gates(dice)

    def constraint(attributes: list[str], *requests: str) -> Json:
        return {"matchAttribute": dice.choice(attributes), **({"requests": list(requests)} if requests else {})}

    def probe(name: str) -> list[Json]:
        rdma = dice.pick([], [f'device.attributes["{dra.NIC}"].rdma'])
        gpu = objects.request("gpu", dra.GPU, **dra.amount(dice, 1, 1, 2, 3))
        gpus = objects.request("gpu", dra.GPU, **dra.amount(dice, 2, 3, 4, 5))
        other = objects.request("other-gpu", dra.GPU)
        nic = objects.request("nic", dra.NIC, *rdma, **dra.amount(dice, 1, 1, 2))
        requests, constraints = dice.pick(
            ([gpu, nic], [constraint(_SHARED_ATTRIBUTES)]),
            ([nic, gpu], [constraint(_SHARED_ATTRIBUTES, "gpu", "nic")]),
            ([gpu, nic], [constraint(_SHARED_ATTRIBUTES), constraint(_GPU_ATTRIBUTES, "gpu")]),
            ([gpu, nic], [constraint([*_SHARED_ATTRIBUTES, *_GPU_ATTRIBUTES[:1]])]),
            ([gpus], [constraint(_SHARED_ATTRIBUTES + _GPU_ATTRIBUTES)]),
            (
                [gpu, other, nic],
                [constraint(_SHARED_ATTRIBUTES, "other-gpu", "nic"), constraint(_GPU_ATTRIBUTES, "gpu")],
            ),
            ([gpu, other], [constraint(_SHARED_ATTRIBUTES + _GPU_ATTRIBUTES)]),
        )
        if dice.minor > 34 and dra.shares(dice, gates) and dice.chance(0.35):
            scope = dice.pick({}, {"requests": ["gpu"]})
            distinct = {"distinctAttribute": dice.choice(_SHARED_ATTRIBUTES + _GPU_ATTRIBUTES), **scope}
            constraints = [*constraints[: dice.randint(0, 1)], distinct]
        elif dra.shares(dice, gates) and dice.chance(0.4):
            # A NIC has no uuid, so it fails the constraint unless that is limited to the GPUs.
            constraints.append({"distinctAttribute": f"{dra.GPU}/uuid", **dice.pick({}, {"requests": ["gpu"]})})
        return dra.consumer(dice, name, objects.claim_spec(*requests, constraints=constraints))

    return Blueprint(cluster, dra.gpu_fill(dice, len(nodes) + 2), probe, gates=gates)
