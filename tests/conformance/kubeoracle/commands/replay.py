"""Holds stowctl against the committed snapshots and recordings."""

import argparse
import gzip
import json
from pathlib import Path

import yaml

from .. import OracleError, objects
from ..recording import load_corpus
from ..stowctl import EngineError, Stowctl, pods_by_key
from .compare import compare_corpus

_DATA = Path(__file__).parents[2]
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def snapshot_holds(stowctl: Stowctl, path: Path) -> bool:
    """Whether every pod that the snapshot has on a node is there in the report, in the same phase."""
    items = yaml.load(gzip.decompress(path.read_bytes()), _LOADER)["items"]
    placed = [pod for pod in objects.of_kind("Pod", items) if "nodeName" in pod["spec"]]
    try:
        pods = pods_by_key(json.loads(stowctl.simulate_file(path, 34, {})))
    except EngineError as error:
        print(f"{path.name}: stowctl failed: {error}")
        return False
    kept = 0
    for pod in placed:
        reported = pods.get(objects.key(pod), {})
        expected = pod["status"]["phase"], pod["spec"]["nodeName"]
        actual = reported.get("phase"), reported.get("node")
        kept += actual == expected
        if actual != expected:
            print(f"{path.name} {objects.key(pod)}\n  snapshot: {expected}\n  stowctl:  {actual}")
    print(f"{path.name}: {kept} of {len(placed)} placed pods are where the snapshot has them")
    return 0 < kept == len(placed)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stowctl", type=Stowctl, required=True, metavar="PATH")


def run(arguments: argparse.Namespace) -> int:
    snapshots = sorted(_DATA.glob("snapshots/*.gz"))
    if not snapshots:
        raise OracleError(f"{_DATA} has no snapshots")
    verdicts = [snapshot_holds(arguments.stowctl, path) for path in snapshots]
    verdicts.append(compare_corpus(arguments.stowctl, load_corpus(_DATA / "recordings")))
    return 0 if all(verdicts) else 1
