"""Random CEL selectors over the GPUs of `dra.gpus`."""

from ....dice import Dice
from . import dra

A, C = dra.GPU_ATTRIBUTES, dra.GPU_CAPACITY


def _comparison(dice: Dice) -> str:
    return dice.pick("<", "<=", "==", "!=", ">=", ">")


def _quantities(dice: Dice) -> list[str]:
    size = f'quantity("{dice.pick("15Gi", "24Gi", "40960Mi", "43G", "80G", "80Gi", "0.078125Ti", "85e9")}")'
    return [
        f"{C}.memory.compareTo({size}) {_comparison(dice)} 0",
        f"{C}.memory.isGreaterThan({size})",
        f"{C}.memory.isLessThan({size})",
        f"{C}.memory == {size}",
        f'sign({C}["memory"].sub(quantity("24Gi"))) {_comparison(dice)} 0',
        f"{C}.memory.add({C}.memory).isGreaterThan({size})",
        f"{C}.memory.add(1).isGreaterThan({size})",
        f"{C}.memory.isInteger() && {C}.memory.asInteger() / 1073741824 {_comparison(dice)} {dice.pick(24, 40, 79)}",
        f"{C}.memory.asApproximateFloat() > {dice.pick('2.5e10', '8.55e10', '9e10')}",
        f'isQuantity("{dice.pick("1.5Gi", "1GB", "5e3")}") && {C}.memory.isGreaterThan({size})',
    ]


def _versions(dice: Dice) -> list[str]:
    version = f'semver("{dice.pick("550.54.15", "570.86.10", "570.86.10-rc.2", "570.86.10-beta", "580.65.6")}")'
    return [
        f"{A}.driverVersion.isGreaterThan({version})",
        f"{A}.driverVersion.isLessThan({version})",
        f"{A}.driverVersion.compareTo({version}) {_comparison(dice)} 0",
        f"{A}.driverVersion == {version}",
        f"{A}.computeCapability.major() {_comparison(dice)} {dice.randint(7, 9)}",
        f"{A}.computeCapability.major() * 10 + {A}.computeCapability.minor() >= {dice.pick(80, 86, 90, 100)}",
        f"{A}.driverVersion.patch() {_comparison(dice)} 10",
        f'{A}.computeCapability.isGreaterThan(semver("{dice.pick("v8", "8.9", "v07.05")}", true))',
        f'isSemver("{dice.pick("1.2.3", "1.2", "v1.2.3")}") && {A}.ecc',
    ]


def _strings(dice: Dice) -> list[str]:
    model = dice.choice(list(dra.MODELS))
    return [
        f"{A}.model {dice.pick('==', '!=', '<', '>=')} '{model}'",
        f'{A}.model.startsWith("{dice.pick("A100", "H", "Tesla", "B200")}")',
        f'{A}.model.endsWith("{dice.pick("GB", "80GB", "4", "HBM3e")}")',
        f'{A}.model.contains("{dice.pick("80GB", "SXM", " ", "PCIe")}")',
        f'{A}.model.matches("{dice.pick("^[AH]100", "(?i)tesla|l4", "[0-9]{2}GB$", "^.4$", "^100")}")',
        f'{A}.model.matches(r"\\d{{3}}\\s")',
        f'{A}.model.lowerAscii().contains("{dice.pick("h100", "sxm4", "T4")}")',
        f'{A}.architecture.upperAscii() == "{dice.pick("AMPERE", "HOPPER", "Turing")}"',
        f'{A}.model.split("-")[0] == "{dice.pick("A100", "L4", "H100")}"',
        f'{A}.model.replace(" ", "-").indexOf("-") == {dice.pick(-1, 4, 5)}',
        f'{A}.model.lastIndexOf("0") > {dice.pick(3, 8, 12)}',
        f'{A}.model.substring(0, 2) == "{model[:2]}"',
        f'{A}.architecture.charAt(0) == "{dice.pick("A", "H", "V")}"',
        f"size({A}.model) {_comparison(dice)} {dice.pick(2, 8, 14)}",
        f'{A}.model.find("[0-9]+") == "{dice.pick("100", "4", "200")}"',
        f'{A}.model.findAll("[0-9]+").size() {_comparison(dice)} 3',
        f'(" " + {A}.architecture + " ").trim() == "{dice.pick("Ampere", "Ada Lovelace", "Volta")}"',
        f'{A}.uuid.matches("^GPU-[0-{dice.randint(1, 9)}]")',
        f'device.attributes["resource.kubernetes.io"].pcieRoot == "pci0000:0{dice.randint(0, 5)}"',
        f'device.driver.endsWith(".{dice.pick("com", "com", "org")}")',
    ]


def _numbers(dice: Dice) -> list[str]:
    n = dice.randint(0, 8)
    return [
        f"{A}.index {_comparison(dice)} {n}",
        f"{A}.index % {dice.randint(2, 4)} == {dice.randint(0, 3)}",
        f"({A}.index - 5) / 2 == {dice.randint(-3, 1)}",
        f"double({A}.index) / 2.0 > {n / 2}",
        f"{A}.index {dice.pick('<', '>')} {n}.5",
        f"uint({A}.index) >= {n}u",
        f'string({A}.index) == "{n}"',
        f'{A}.index == int("{n}")',
        f"-{A}.index < -0x{n}",
        f'device.attributes["example.com"].numa == {dice.randint(0, 3)}',
        f"{A}.ecc",
        f"{A}.ecc == false",
        f'{A}.index == "{n}"',
    ]


def _presence(dice: Dice) -> list[str]:
    domain, none = f'"domain-{dice.randint(0, 2)}"', '"none"'
    return [
        f"has({A}.{dice.pick('nvlinkDomain', 'nvlinkDomain', 'mig')})",
        f"has({A}.nvlinkDomain) && {A}.nvlinkDomain == {domain}",
        f"{A}.nvlinkDomain == {domain} && has({A}.nvlinkDomain)",
        f"{A}.nvlinkDomain == {domain} || !has({A}.nvlinkDomain)",
        f'"{dice.pick("nvlinkDomain", "memory")}" in {dice.pick(A, C)}',
        f'"{dice.pick("example.com", "other.example.com")}" in device.attributes',
        'has(device.attributes["other.example.com"].model)',
        f'device.attributes["other.example.com"].size() == {dice.pick(0, 0, 1)}',
        f"{A}.?nvlinkDomain.orValue({none}) == {dice.pick(domain, none)}",
        f"{A}.?nvlinkDomain.hasValue()",
        f'{A}[?"nvlinkDomain"].orValue("") == {domain}',
        f"{A}.?mig.or({A}.?ecc).value() == {dice.pick('true', 'false')}",
        f'{A}.?nvlinkDomain.optMap(d, d.endsWith("{dice.randint(0, 2)}")).orValue(false)',
        f'{C}.?cache.orValue(quantity("0")).asInteger() {_comparison(dice)} 0',
    ]


def _collections(dice: Dice) -> list[str]:
    indices, models = dice.some(range(10), 1, 3), dice.some([*dra.MODELS, "B200"], 1, 2)
    return [
        f"{A}.index in {indices}",
        f"{A}.model in {models}",
        f"!({A}.model in {models})",
        f"{[model[:2] for model in models]}.exists(prefix, {A}.model.startsWith(prefix))",
        f"{indices}.all(i, {A}.index > i)",
        f"{indices}.exists_one(i, i <= {A}.index)",
        f"{indices}.filter(i, i < {A}.index).size() == {dice.randint(0, 2)}",
        f"{A}.index in {indices}.map(i, i * 2)",
        f'{A}.exists(name, name.startsWith("{dice.pick("nvlink", "mig")}"))',
        f'{C}.all(name, {C}[name].isGreaterThan(quantity("{dice.pick("30Gi", "90Gi")}")))',
        f"{indices}.exists(position, i, position + i == {A}.index)",
        f'{{"Turing": 1, "Ampere": 2, "Ada Lovelace": 3, "Hopper": 4}}[{A}.architecture] > {dice.randint(1, 4)}',
        f"{A}.index {dice.pick('>', '==')} {indices}.{dice.pick('min', 'max', 'sum')}()",
        f"[2, int({A}.index), {dice.randint(1, 6)}].isSorted()",
        f"sets.contains({indices}, [int({A}.index)])",
        f"cel.bind(gpu, {A}, gpu.ecc && gpu.index {_comparison(dice)} {indices[0]})",
        f"cel.bind(gpu, {A}, cel.bind(major, gpu.computeCapability.major(), major >= 8 && gpu.model in {models}))",
    ]


def _errors(dice: Dice) -> list[str]:
    """These fail at run time, on every device or only on some."""
    return [
        f'{A}.nvlinkDomain == "domain-{dice.randint(0, 1)}"',
        f"{A}.mig == true",
        'device.attributes["other.example.com"].model == "L4"',
        f'{C}.cache.isGreaterThan(quantity("1Mi"))',
        f"8 / {A}.index == 2",
        f"8 % {A}.index == 0",
        f"{A}.index + 9223372036854775807 < 0",
        f"[1, 2][{A}.index] == 3",
        f"{A}.model > 5",
        f"int({A}.model) > 0",
        f"{A}.model",
        f"{A}.?mig.value() == true",
    ]


def _atom(dice: Dice) -> str:
    kind = dice.choice([_quantities, _versions, _strings, _strings, _numbers, _presence, _collections])
    return dice.choice(kind(dice))


def expression(dice: Dice) -> str:
    if dice.chance(0.09):
        error = dice.choice(_errors(dice))
        return dice.pick(error, error, f"({error}) {dice.pick('&&', '||')} ({_atom(dice)})")
    a, b, c = _atom(dice), _atom(dice), _atom(dice)
    return dice.pick(
        a, a, a, f"!({a})", f"({a}) && ({b})", f"({a}) &&\n({b})", f"({a}) || ({b})", f"({a}) ? ({b}) : ({c})"
    )
