#!/usr/bin/env python3
"""stowctl plan: its formats, and its shards. $STOWCTL is the program."""

import json
import unittest

from stowctl_case import StowctlCase

INPUT = """
apiVersion: stowage/v1
kind: Demand
metadata: {name: lab}
spec:
  period: 1d
  jobs: [{name: tune, perDay: 60, gpus: 4, medianDuration: 1h, p95Duration: 4h}]
---
apiVersion: stowage/v1
kind: Plan
metadata: {name: lab}
spec:
  candidates:
  - {name: h100, machine: hgx-h100, deviceMode: DevicePlugin, pricePerHour: 30, maxNodes: 6}
  - {name: l4, machine: l4-server, deviceMode: DevicePlugin, pricePerHour: 17, maxNodes: 6}
  targets: {waits: [{p95: 10m}]}
"""
JOB = """
apiVersion: batch/v1
kind: Job
metadata: {name: NAME, annotations: {stowage/duration: 1h}}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: m, resources: {limits: {nvidia.com/gpu: GPUS}}}]}}}
---
"""
RESERVED = "{name: kept, machine: hgx-h100, pricePerHour: 30, maxNodes: 4}"


class Plan(StowctlCase):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "input.yaml").write_text(INPUT)
        (self.folder / "shards").mkdir()

    def run_on_input(self, command: str, *args: str, status: int = 0) -> str:
        run = self.stowctl(command, "-f", "input.yaml", *args)
        self.assertEqual((run.returncode, run.stdout if status else run.stderr), (status, ""), run.stderr)
        return run.stderr if status else run.stdout

    def write_shards(self, *indexes: int) -> None:
        for index in indexes:
            (self.folder / f"shards/{index}.json").write_text(self.run_on_input("plan", "--shard", f"{index}/3"))

    def test_merged_shards_give_the_bytes_of_one_run(self) -> None:
        self.write_shards(0, 1, 2)
        for form in ("text", "json", "yaml"):
            alone = self.run_on_input("plan", "-o", form, "--threads", "1")
            self.assertEqual(self.run_on_input("plan", "-o", form, "--merge", "shards"), alone)

    def answer_for(self, gpus: list[int], candidates: str) -> str:
        """Each job comes at once and lasts an hour, and may wait for four."""
        jobs = "".join(JOB.replace("NAME", f"j{i}").replace("GPUS", str(count)) for i, count in enumerate(gpus))
        question = f"{{candidates: [{candidates}], targets: {{waits: [{{p95: 4h}}]}}}}"
        (self.folder / "input.yaml").write_text(
            f"{jobs}apiVersion: stowage/v1\nkind: Plan\nmetadata: {{name: p}}\nspec: {question}"
        )
        return self.run_on_input("plan")

    def test_work_that_is_put_off_is_still_paid_for(self) -> None:
        on_demand = "{name: rented, machine: hgx-h100, terms: OnDemand, pricePerHour: 32, maxNodes: 4, step: 1}"
        self.assertIn("every target: 1 kept.", self.answer_for([8] * 4, f"{on_demand}, {RESERVED}"))

    def test_jobs_that_are_never_served_are_named(self) -> None:
        self.assertRegex(
            self.answer_for([1] * 40 + [16], RESERVED), "1 workload is never served, such as Job/default/j40"
        )
        self.assertRegex(
            self.answer_for([1, 16], RESERVED), "with 4 kept, 1 workload is never served, such as Job/default/j1"
        )

    def test_the_exported_pools_meet_the_target_in_simulate(self) -> None:
        (self.folder / "pools.yaml").write_text(self.run_on_input("plan", "-o", "yaml"))
        answer = json.loads(self.run_on_input("plan", "-o", "json"))["answer"]
        waits = []
        for seed in ("1", "2", "3"):
            report = json.loads(self.run_on_input("simulate", "-f", "pools.yaml", "--seed", seed, "-o", "json"))
            self.assertEqual(report["summary"]["costPerHour"], answer["costPerHour"])
            waits.append(report["figures"]["admissionWait"]["p95"])
        self.assertEqual((min(waits), max(waits)), (answer["targets"][0]["least"], answer["targets"][0]["most"]))
        self.assertLessEqual(max(waits), 600)

    def test_a_merge_refuses_what_is_not_all_its_shards(self) -> None:
        self.write_shards(0, 2)
        self.assertIn("shard 1/3 is missing", self.run_on_input("plan", "--merge", "shards", status=2))
        self.assertIn("another input", self.run_on_input("plan", "--merge", "shards", "--seed", "9", status=2))
        (self.folder / "shards/1.json").write_text((self.folder / "shards/0.json").read_text()[:-20])
        self.assertRegex(self.run_on_input("plan", "--merge", "shards", status=2), r"1\.json: .*cut short")
        self.assertIn("from 0 to N-1", self.run_on_input("plan", "--shard", "3/3", status=2))


if __name__ == "__main__":
    unittest.main()
