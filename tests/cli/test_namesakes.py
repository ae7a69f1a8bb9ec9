#!/usr/bin/env python3
"""Objects that share a name: none is dropped in silence."""

import json
import unittest
from pathlib import Path
from typing import Any

import yaml
from stowctl_case import StowctlCase

OWN_FILE = Path(__file__).resolve().parents[1] / "engine" / "manifest" / "own-file.yaml"
POOL = "{apiVersion: stowage/v1, kind: NodePool, metadata: {name: p}, spec: {machine: cpu-server, replicas: %d}}\n"
SPEC = "{restartPolicy: Never, containers: [{name: m, image: x}]}"


def job(at: str, duration: str = "30m", kind: str = "Job") -> str:
    times = f"stowage/submit-at: {at}" + (f", stowage/duration: {duration}" if duration else "")
    version, spec = ("batch/v1", f"{{template: {{spec: {SPEC}}}}}") if kind == "Job" else ("v1", SPEC)
    metadata = f"{{name: train, annotations: {{{times}}}}}"
    return f"---\n{{apiVersion: {version}, kind: {kind}, metadata: {metadata}, spec: {spec}}}\n"


class Namesakes(StowctlCase):
    def starts(self, text: str, notice: str = r"\A\Z") -> list[Any]:
        report = self.report("-f", "-", stdin=POOL % 1 + text)
        self.assertRegex(" ".join(each["message"] for each in report["notices"]), notice)
        return sorted(pod["startedAt"] for pod in report["pods"] if pod["phase"] == "Succeeded")

    def test_a_job_that_is_submitted_again_runs_again(self) -> None:
        for kind in ("Job", "Pod"):
            jobs = job("2h", kind=kind) + job("0s", kind=kind) + job("1h", kind=kind)
            self.assertEqual(self.starts(jobs), [0, 3600, 7200], kind)

    def test_so_does_one_that_the_timeline_applies(self) -> None:
        jobs = ", ".join(job(at).removeprefix("---").strip() for at in ("0s", "1h"))
        scenario = "---\n{apiVersion: stowage/v1, kind: Scenario, spec: {timeline: [{at: 1m, apply: [%s]}]}}"
        self.assertEqual(self.starts(scenario % jobs), [60, 3600])

    def test_it_waits_for_the_earlier_one_to_end(self) -> None:
        for kind in ("Job", "Pod"):
            jobs = job("0s", kind=kind) + job("10m", kind=kind) + job("20m", kind=kind)
            self.assertEqual(self.starts(jobs, notice="has not ended by 10m"), [0, 1800, 3600], kind)

    def test_a_fix_is_for_the_submission_that_waits(self) -> None:
        later = job("1h").replace("restartPolicy", "schedulingGates: [{name: x.io/y}], restartPolicy")
        run = self.stowctl("explain", "job/train", "-f", "-", "-o", "json", stdin=POOL % 1 + job("0s") + later)
        self.assertEqual(json.loads(run.stdout)["fixes"][0]["startsAt"], 3600)

    def test_a_check_does_not_pass_while_one_is_unsubmitted(self) -> None:
        scenario = "---\n{apiVersion: stowage/v1, kind: Scenario, spec: {expect: [{pendingPods: 0}]}}\n"
        run = self.stowctl("check", "-f", "-", stdin=POOL % 1 + job("0s", duration="") + job("1h") + scenario)
        self.assertEqual(run.returncode, 1)
        self.assertIn("has not been submitted", run.stdout)

    def test_a_check_does_not_pass_when_a_later_scenario_drops_expectations(self) -> None:
        scenario = "---\n{apiVersion: stowage/v1, kind: Scenario, spec: {expect: [%s]}}\n"
        first, second = scenario % "{pendingPods: 9}, {pendingPods: 0}", scenario % "{pendingPods: 0}"
        self.assertEqual(self.stowctl("check", "-f", "-", stdin=POOL % 1 + first + second).returncode, 1)
        self.assertEqual(self.stowctl("check", "-f", "-", stdin=POOL % 1 + second + second).returncode, 0)

    def test_a_different_object_of_one_name_gets_a_notice(self) -> None:
        report = self.report("-f", "-", stdin=f"{POOL % 1}---\n{POOL % 2}")
        (notice,) = report["notices"]
        self.assertEqual((notice["line"], notice["object"]), (3, "NodePool/p"))
        self.assertRegex(notice["message"], "replaces a different object .*:1$")
        self.assertEqual(len(report["nodes"]), 2)
        self.assertEqual(self.report("-f", "-", stdin=f"{POOL % 1}---\n# Again.\n{POOL % 1}")["notices"], [])

    def test_convert_drops_nothing(self) -> None:
        self.assertEqual(self.stowctl("convert", "-f", str(OWN_FILE)).stdout, OWN_FILE.read_text())
        claim = "{apiVersion: resource.k8s.io/v1beta2, kind: ResourceClaim, metadata: {%s}, spec: {}}  # Mine.\n"
        old = "---\n".join(
            claim % name for name in ("name: a", "name: a, labels: {b: c}", "generateName: a-", "generateName: a-")
        )
        self.assertEqual(self.stowctl("convert", "-f", "-", stdin=old).stdout, old.replace("v1beta2", "v1"))

        self.write("list.json", '{"kind": "List", "items": [{"apiVersion": "a/v1", "kind": "A", "x": 1},\n')
        self.write("list.json", (self.folder / "list.json").read_text() + '{"apiVersion": "a/v1", "kind": "A"}]}')
        self.assertEqual(len(list(yaml.safe_load_all(self.stowctl("convert", "-f", "list.json").stdout))), 2)

    def test_convert_refuses_a_folder_that_it_cannot_read_whole(self) -> None:
        self.write("all/good.yaml", POOL % 1)
        self.write("all/bad.yaml", "kind: [")
        self.assertIn("bad.yaml", self.refusal("convert", "-f", "all"))


if __name__ == "__main__":
    unittest.main()
