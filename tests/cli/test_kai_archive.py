#!/usr/bin/env python3
"""KAI's own snapshot. kai-snapshot.zip is what v0.19.0 gave for a small cluster in the conformance harness."""

import json
import unittest
import zipfile
from pathlib import Path
from typing import Any

from stowctl_case import StowctlCase

ARCHIVE = Path(__file__).resolve().with_name("kai-snapshot.zip")
TEXT = zipfile.ZipFile(ARCHIVE).read("snapshot.json")
RECORDED = json.loads(TEXT)["rawObjects"]


def placements(report: Any) -> dict[str, str | None]:
    return {pod["name"]: pod["node"] for pod in report["pods"]}


class KaiArchive(StowctlCase):
    def test_its_pods_stay_where_they_were_and_wait_in_the_words_of_kai(self) -> None:
        report = self.report("-f", str(ARCHIVE), "--until", "10m")
        self.assertEqual(
            placements(report), {pod["metadata"]["name"]: pod["spec"].get("nodeName") for pod in RECORDED["pods"]}
        )
        said = {pod["message"] for pod in report["pods"] if pod["phase"] == "Pending"}
        conditions = [
            each for group in RECORDED["podGroups"] for each in group["status"].get("schedulingConditions", [])
        ]
        self.assertEqual(len(conditions), 2)
        self.assertLessEqual({condition["message"] for condition in conditions}, said)

    def test_the_json_opens_unpacked(self) -> None:
        self.write("snapshot.json", TEXT)
        self.assertEqual(placements(self.report("-f", "snapshot.json")), placements(self.report("-f", str(ARCHIVE))))

    def test_a_fault_in_it_is_named(self) -> None:
        broken = json.loads(TEXT)
        broken["rawObjects"]["queues"][0]["spec"]["resources"]["gpu"]["limit"] = "many"
        self.write("snapshot.json", json.dumps(broken, indent=1))
        run = self.stowctl("simulate", "-f", "snapshot.json")
        self.assertRegex(run.stderr, r"snapshot.json:\d+.*gpu.limit")


if __name__ == "__main__":
    unittest.main()
