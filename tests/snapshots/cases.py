"""The acceptance cases, the samples and the clusters of this folder, as a cluster would hold them."""

import gzip
import os
import re
import shlex
import unittest
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import yaml
from fake_cluster import Json, parse

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SERVER = {"status": {"allocatable": {"cpu": 112, "memory": "2Ti", "pods": 110, "nvidia.com/gpu": 8}}}


@dataclass
class Case:
    name: str
    flags: list[str]
    served: list[Json]
    own: list[Json]  # What no cluster serves: Stowage's kinds, and the scheduler's configuration.

    def with_nodes(self) -> list[Json]:
        pools = [obj for obj in self.own if obj["kind"] == "NodePool"]
        return self.served + [obj for pool in pools for obj in nodes_of(pool["metadata"]["name"], pool["spec"])]


def nodes_of(pool: str, spec: Json) -> Iterator[Json]:
    """A pool's template, with its slices. A machine of the catalogue becomes a plain server of eight GPUs."""
    template = spec.get("template", {})
    node = template.get("node", SERVER)
    for i in range(min(spec.get("replicas", 0), 64)):
        name, rack = f"{pool}-{i}", i // spec.get("nodesPerRack", 4)
        labels = {
            **spec.get("labels", {}),
            **node.get("metadata", {}).get("labels", {}),
            "kubernetes.io/hostname": name,
            "stowage/pool": pool,
            "stowage/rack": f"{pool}-rack-{rack}",
            "stowage/block": f"{pool}-block-{rack // spec.get('racksPerBlock', 8)}",
        }
        yield {**node, "apiVersion": "v1", "kind": "Node", "metadata": {"name": name, "labels": labels}}
        slices = template.get("resourceSlices", [])
        for number, devices in enumerate(slices):
            count = sum(other["driver"] == devices["driver"] for other in slices)
            place = {"nodeName": name, "pool": {"name": name, "generation": 1, "resourceSliceCount": count}}
            header = {"apiVersion": "resource.k8s.io/v1", "kind": "ResourceSlice"}
            yield {**header, "metadata": {"name": f"{name}-{number}"}, "spec": {**devices, **place}}


def as_served(obj: Json) -> Json:
    if obj["apiVersion"].startswith("config.kueue.x-k8s.io/"):
        metadata = {"name": "kueue-manager-config", "namespace": "kueue-system"}
        data = {"controller_manager_config.yaml": yaml.safe_dump(obj, sort_keys=False)}
        return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}
    return obj


def read(path: Path) -> Case:
    text = (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode("utf-8-sig")
    case = Case(f"{path.parent.name}/{path.name}", [], [], [])
    if re.search("^# refuse:", text, re.MULTILINE):
        return case
    case.flags = shlex.split(" ".join(re.findall("^# args: *(.+)$", text, re.MULTILINE))) or ["--until", "1h"]
    for obj in map(as_served, parse(text)):
        is_served = not obj["apiVersion"].startswith(("stowage/", "kubescheduler.")) and "name" in obj.get(
            "metadata", {}
        )
        (case.served if is_served else case.own).append(obj)
    return case


def all_cases() -> list[Case]:
    """$STOWAGE_MORE_CASES names a further folder."""
    folders = [
        ROOT / "tests/acceptance/cases",
        HERE / "clusters",
        *map(Path, os.environ.get("STOWAGE_MORE_CASES", "").split()),
    ]
    paths = [path for folder in folders for path in sorted(folder.rglob("*.yaml"))]
    paths += [ROOT / "samples/snapshot.yaml", ROOT / "tests/conformance/snapshots/gpu-cluster.yaml.gz"]
    return [case for case in map(read, paths) if case.served]


def assert_no_case_has_faults(test: unittest.TestCase, check: Callable[[Case], list[str] | None]) -> None:
    """`check` gives a case's faults, or None where there is nothing to compare."""
    cases = all_cases()
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        found = dict(zip((case.name for case in cases), threads.map(check, cases)))
    test.assertEqual({name: each for name, each in found.items() if each}, {})
    compared = sum(each is not None for each in found.values())
    print(f"{compared} of {len(found)} cases compared")
    test.assertGreater(compared, 0.95 * len(found))
