"""Attributes that are lists, in selectors and in constraints."""

from .... import Json, objects
from ....dice import Dice
from . import common, dra
from .base import Blueprint

A = dra.GPU_ATTRIBUTES
_LINKS = "example.com/links"


def _with_lists(dice: Dice, devices: list[Json]) -> list[Json]:
    for device in devices:
        links = dice.some(range(5), 1, 3)
        listed: Json = {"ints": links}
        device["attributes"] |= {
            _LINKS: listed if dice.chance(0.75) else {"int": links[0]},
            "formats": {"strings": dice.some(["fp8", "fp16", "bf16", "int4"], 1, 3)},
            "firmware": {"versions": dice.some(["1.0.0", "1.2.0", "2.0.0-rc.1", "2.0.0"], 1, 2)},
            "lanes": {"bools": [dice.chance(0.8), dice.chance(0.8)]},
        }
    return devices


def _expression(dice: Dice) -> str:
    form, version = f'"{dice.pick("fp8", "fp16", "int4", "fp4")}"', f'semver("{dice.pick("1.2.0", "2.0.0")}")'
    return dice.pick(
        f"{A}.formats.includes({form})",
        f"{form} in {A}.formats",
        f"{A}.formats[0] == {form}",
        f"{A}.formats == [{form}]",
        f"{A}.formats == {form}",
        f"size({A}.formats) > {dice.randint(1, 2)}",
        f'{A}.formats.exists(f, f.startsWith("{dice.pick("fp", "bf")}"))',
        f"{A}.model.includes({dice.choice(list(dra.MODELS))!r})",
        f'{A}.model.includes("100")',
        f'device.attributes["example.com"].links.includes({dice.pick("1", "3", "2.0", "4u")})',
        f"{A}.firmware.includes({version})",
        f"{version} in {A}.firmware",
        f"{A}.firmware.all(v, v.isLessThan({version}))",
        f"{A}.lanes.all(up, up)",
        f"{A}.lanes.includes(false)",
    )


def build(dice: Dice) -> Blueprint:
    nodes = common.random_nodes(dice, most=5)
    cluster = [
        *nodes,
        *map(dra.driver_class, (dra.GPU, dra.NIC)),
        *dra.slices(nodes, dra.GPU, lambda: _with_lists(dice, dra.gpus(dice, dice.pick(4, 6), mixed=0.5))),
        *dra.slices(nodes, dra.NIC, lambda: _with_lists(dice, dra.nics(dice, 2))),
    ]

    def probe(name: str) -> list[Json]:
        if dice.chance(0.5):
            request = objects.request("gpu", dra.GPU, _expression(dice), **dra.amount(dice, 1, 2, 4, everything=0.4))
            return dra.consumer(dice, name, objects.claim_spec(request), templates=0)
        requests = [objects.request("gpu", dra.GPU, count=dice.randint(2, 4))]
        attribute = dice.pick(_LINKS, _LINKS, f"{dra.GPU}/formats", f"{dra.GPU}/firmware")
        if attribute == _LINKS and dice.chance(0.5):
            requests.append(objects.request("nic", dra.NIC))
        constraint = {dice.pick("matchAttribute", "distinctAttribute"): attribute}
        return dra.consumer(dice, name, objects.claim_spec(*requests, constraints=[constraint]))

    return Blueprint(cluster, dra.gpu_fill(dice, 2), probe, gates={"DRAListTypeAttributes": True})
