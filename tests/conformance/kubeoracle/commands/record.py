"""Generates cases from a seed and records what the real scheduler does with them."""

import argparse
from collections import Counter
from pathlib import Path

from ..cluster import empty_cluster
from ..families import FAMILIES
from ..recorder import record_case


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, required=True, metavar="N")
    parser.add_argument("--count", type=int, required=True, metavar="K", help="cases per family")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--family", choices=FAMILIES, action="append", metavar="F", help=", ".join(FAMILIES))


def run(arguments: argparse.Namespace) -> int:
    arguments.out.mkdir(parents=True, exist_ok=True)
    kept = dropped = 0
    with empty_cluster() as plane:
        for family in arguments.family or FAMILIES:
            for index in range(arguments.count):
                case, unstable = record_case(plane, FAMILIES[family], arguments.seed, index)
                case.save(arguments.out)
                kept, dropped = kept + len(case.probes), dropped + unstable
                mix = Counter(probe.expected.category for probe in case.probes) + Counter(dropped=unstable)
                print(f"{case.name}: {', '.join(f'{n} {name}' for name, n in sorted(mix.items()))}", flush=True)
    print(f"{kept} probes recorded; {dropped} dropped as not reproducible")
    return 0
