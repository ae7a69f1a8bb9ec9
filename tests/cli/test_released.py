#!/usr/bin/env python3
"""What a release saved opens whole."""

import unittest
from pathlib import Path
from typing import Any

import yaml
from stowctl_case import StowctlCase

V1 = Path(__file__).resolve().parents[1] / "released" / "v1"


class Released(StowctlCase):
    def opened(self, *names: str, flags: tuple[str, ...] = ()) -> Any:
        report = self.report(*[word for name in names for word in ("-f", str(V1 / name))], *flags)
        self.assertEqual([n for n in report["notices"] if "unknown" in n["message"] or n["severity"] == "error"], [])
        return report

    def test_a_document(self) -> None:
        report = self.opened("document.yaml")
        self.assertEqual(report["time"], 600)
        self.assertEqual([node["name"] for node in report["nodes"]], ["cpu-0", "gpu-0"])
        self.assertEqual([each["name"] for each in report["workloads"]], ["prep-88mkk"])
        self.assertEqual([len(pod["devices"]) for pod in report["pods"] if pod["name"] == "resident"], [4])
        self.assertIn(("cpu-0", 600), [(e["name"], e["time"]) for e in report["events"] if "Fail" in e["type"]])

    def test_a_snapshot_and_its_fix(self) -> None:
        self.assertEqual([pod["node"] for pod in self.opened("snapshot.yaml")["pods"]], ["a", None])
        fixed = self.opened("snapshot.yaml", "fix.yaml")
        self.assertEqual([pod["node"] for pod in fixed["pods"]], ["a", "b"])

    def test_an_import(self) -> None:
        report = self.opened("import.yaml", flags=("--cluster", "device-plugin"))
        self.assertEqual([each["state"] for each in report["workloads"]], ["Succeeded"] * 3)
        self.assertEqual(sum(each["gpuSeconds"] for each in report["tenants"]), 1800 + 16 * 7200 + 4 * 3600)

    def test_a_plans_pools(self) -> None:
        report = self.opened("pools.yaml")
        self.assertEqual({pool["name"]: pool["nodes"] for pool in report["pools"]}, {"h100": 2, "a100": 3, "burst": 0})

    def test_every_object_is_read(self) -> None:
        for path in V1.glob("*.yaml"):
            with self.subTest(path.name):
                written, read = (
                    [(obj["kind"], obj["metadata"]["name"], obj.get("spec")) for obj in yaml.safe_load_all(text)]
                    for text in (path.read_text(), self.stowctl("convert", "-f", str(path)).stdout)
                )
                self.assertEqual(read, written)


if __name__ == "__main__":
    unittest.main()
