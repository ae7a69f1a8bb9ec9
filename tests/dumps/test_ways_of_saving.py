#!/usr/bin/env python3
"""One cluster gives one result, however it was saved and sent. $STOWCTL is the program."""

import gzip
import io
import json
import os
import subprocess
import tarfile
import tempfile
import unittest
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from made_cluster import Tree, cluster, kubectl_json, kubectl_yaml, yaml_lines

STOWCTL = Path(os.environ.get("STOWCTL", "build/release/bin/stowctl")).resolve()
# Enough objects for several threads to share a list.
NODES = 20
OBJECTS = [each.tree() for each in cluster(NODES)]
JSON, YAML = "".join(kubectl_json(NODES)), "".join(kubectl_yaml(NODES))


def as_yaml(tree: Tree) -> str:
    return "\n".join(yaml_lines(tree)) + "\n"


def typed_lists() -> dict[str, Tree]:
    """As the API server gives them, by a path such as `pods/team-0`."""
    lists: dict[str, Tree] = {}
    for tree in OBJECTS:
        plural = tree["kind"].lower() + ("es" if tree["kind"].endswith("s") else "s")
        empty = {"kind": tree["kind"] + "List", "apiVersion": tree["apiVersion"], "items": []}
        item = {key: member for key, member in tree.items() if key not in ("kind", "apiVersion")}
        lists.setdefault(f"{plural}/{tree['metadata'].get('namespace', 'all')}", empty)["items"].append(item)
    return lists


def cluster_info_dump() -> str:
    name = "container main of pod a/b ===="
    log = f'==== START logs for {name}\n{{"level": "info", [\n---\n==== END logs for {name}\n'
    return log.join(json.dumps(each, indent=4) + "\n" for each in typed_lists().values())


def must_gather() -> bytes:
    packed = io.BytesIO()
    files = {f"must-gather/{path}.yaml": as_yaml(each) for path, each in typed_lists().items()}
    with tarfile.open(fileobj=packed, mode="w:xz") as archive:
        for name, text in (files | {"must-gather/pods/current.log": "started\n"}).items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return packed.getvalue()


def support_bundle() -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("bundle/analysis.json", '[{"name": "disk", "severity": "ok"}]')
        for path, each in typed_lists().items():
            archive.writestr(f"bundle/cluster-resources/{path}.json", json.dumps(each["items"], indent=2))
    return packed.getvalue()


def with_merge_keys() -> str:
    plain = "- apiVersion: v1\n  kind: Pod\n"
    return YAML.replace(plain, "- <<: &pod {apiVersion: v1, kind: Pod}\n", 1).replace(plain, "- <<: *pod\n")


WAYS: dict[str, Callable[[], str | bytes]] = {
    "kubectl.yaml": lambda: YAML,
    "one-line.json": lambda: json.dumps({"kind": "List", "items": OBJECTS}, separators=(",", ":")),
    "tabs.json": lambda: json.dumps(OBJECTS, indent="\t"),
    "lines.json": lambda: "\n".join(map(json.dumps, OBJECTS)),
    "typed-lists.json": lambda: "".join(map(json.dumps, typed_lists().values())),
    "typed-lists.yaml": lambda: "---\n".join(map(as_yaml, typed_lists().values())),
    "indented-items.yaml": lambda: "kind: List\nitems: # All.\n"
    + "".join(f"  {line}\n" for line in yaml_lines(OBJECTS)),
    "helm.yaml": lambda: "".join(f"---\n# Source: chart/templates/all.yaml\n{as_yaml(tree)}" for tree in OBJECTS),
    "merge-keys.yaml": with_merge_keys,
    "cluster-info.txt": cluster_info_dump,
    "must-gather.tar.xz": must_gather,
    "support-bundle.zip": support_bundle,
    "crlf.yaml": lambda: YAML.replace("\n", "\r\n"),
    "bom.json": lambda: JSON.encode("utf-8-sig"),
    "powershell.json": lambda: JSON.replace("\n", "\r\n").encode("utf-16"),
    "powershell.yaml": lambda: YAML.replace("\n", "\r\n").encode("utf-16"),
    "packed.json.gz": lambda: gzip.compress(JSON.encode()),
}


class WaysOfSaving(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def stowctl(self, name: str, content: str | bytes, *command: str) -> subprocess.CompletedProcess[str]:
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        words: list[str | Path] = [STOWCTL, *command, "-f", name]
        return subprocess.run(words, cwd=self.folder, capture_output=True, text=True, timeout=60, check=False)

    def report(self, name: str, content: str | bytes) -> Any:
        run = self.stowctl(name, content, "simulate", "-o", "json")
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        report = json.loads(run.stdout)
        # Those of one instant follow the order of the input, which a bundle has by path.
        report["events"].sort(key=str)
        return report

    def test_it_opens_as_recorded(self) -> None:
        report = self.report("kubectl.json", JSON)
        recorded = {tree["metadata"]["name"]: tree["spec"].get("nodeName") for tree in OBJECTS if tree["kind"] == "Pod"}
        self.assertEqual({pod["name"]: pod["node"] for pod in report["pods"]}, recorded)
        self.assertEqual((report["summary"]["gpus"], report["summary"]["gpusAllocated"]), (NODES * 8, NODES * 6))
        self.assertEqual(report["notices"], [])

    def test_each_way_gives_the_same_report_and_so_does_saving_it_again(self) -> None:
        wanted = self.report("kubectl.json", JSON)
        for name, content in WAYS.items():
            with self.subTest(name):
                saved = content()
                self.assertTrue(self.report(name, saved) == wanted)
                self.assertTrue(self.report("again.yaml", self.stowctl(name, saved, "convert").stdout) == wanted)

    def test_a_slip_in_a_dump_too_large_to_parse_whole_is_found_by_its_line(self) -> None:
        whole_json, whole_yaml = "".join(kubectl_json(100)), "".join(kubectl_yaml(200))
        at_json, at_yaml = whole_json.rindex('"phase"'), whole_yaml.rindex("  phase")
        slips = {
            "cut.json": (whole_json[:at_json], ""),
            "cut-between-items.json": (whole_json[: whole_json.rindex("},\n        {") + 1], ""),
            "quote.json": (whole_json[:at_json], '"' + whole_json[at_json:]),
            "tab.yaml": (whole_yaml[:at_yaml], "\t" + whole_yaml[at_yaml:]),
            "after-the-items.yaml": (whole_yaml, "]\n"),
        }
        for name, (before, after) in slips.items():
            with self.subTest(name):
                run = self.stowctl(name, before + after, "simulate")
                self.assertEqual((run.returncode, run.stdout, len(run.stderr.splitlines())), (2, "", 1), run.stderr)
                self.assertAlmostEqual(int(run.stderr.split(":")[1]), before.count("\n") + 1, delta=1)


if __name__ == "__main__":
    unittest.main()
