#!/usr/bin/env python3
"""stowctl import keeps a table's amounts, and says what it assumed."""

import json
import unittest
from typing import Any

from objects import own
from stowctl_case import StowctlCase

DAY = 86400
SACCT = "JobID|Submit|Start|End|Elapsed|Timelimit|State|AllocTRES\n"
NINE = "2026-03-01T09:00:00"


class Amounts(StowctlCase):
    def run_table(self, table: str) -> tuple[Any, str]:
        """The report of its run on 32 GPUs, and the notes of its import."""
        self.write("pool.json", json.dumps(own("NodePool", "p", machine="hgx-h100", replicas=4)))
        run = self.stowctl("import", "-f", "-", stdin=table)
        self.assertEqual(run.returncode, 0, run.stderr)
        return self.report("-f", "pool.json", "-f", "-", stdin=run.stdout), run.stderr

    def test_a_job_keeps_its_gpus_however_they_divide(self) -> None:
        for gpus, nodes, pods in [(9, "", 3), (11, "", 2), (17, "", 3), (9, "2", 2), (2, "4", 4), (16, "0", 2)]:
            with self.subTest(gpus=gpus, nodes=nodes):
                report, notes = self.run_table(f"name,gpus,nodes,hours,priority\na,{gpus},{nodes},1,high\n")
                self.assertEqual((report["tenants"][0]["gpuSeconds"], len(report["pods"])), (gpus * 3600, pods))
                self.assertEqual([each["state"] for each in report["workloads"]], ["Succeeded"])
                self.assertRegex(notes, rf"\(here {gpus} ")

    def test_a_job_of_two_sizes_starts_whole_or_not_at_all(self) -> None:
        report, _ = self.run_table("name,gpus\na,37\n")
        self.assertEqual({pod["phase"] for pod in report["pods"]}, {"Pending"})

    def test_a_job_that_has_not_ended_is_given_its_limit(self) -> None:
        tres = "gres/gpu=1,node=1"
        for name, table in {
            "running": f"{SACCT}1|{NINE}|{NINE}|Unknown|00:10:00|7-00:00:00|RUNNING|{tres}\n",
            "by its end": f"JobID|Start|End|Elapsed|Timelimit|AllocTRES\n1|{NINE}|Unknown|10:00|7-00:00:00|{tres}\n",
            "by its state": f"JobID|Elapsed|TimelimitRaw|State|AllocTRES\n1|10:00|10080|RUNNING|{tres}\n",
            "waiting": f"JobID|Elapsed|Timelimit|State|ReqTRES\n1|00:00:00|10080|PENDING|{tres}\n",
        }.items():
            with self.subTest(name):
                report, notes = self.run_table(table)
                self.assertEqual(report["pods"][0]["endedAt"], 7 * DAY)
                self.assertIn("is given its time limit", notes)

    def test_one_with_no_limit_is_kept_and_does_not_end(self) -> None:
        report, notes = self.run_table(
            f"{SACCT}1|{NINE}|{NINE}|Unknown|00:10:00|UNLIMITED|RUNNING|gres/gpu=1\n"
            f"2|{NINE}|Unknown|Unknown|00:00:00|Partition_Limit|PENDING|gres/gpu=1\n"
            f"3|{NINE}|{NINE}|2026-03-01T09:10:00|00:10:00|7-00:00:00|COMPLETED|gres/gpu=1\n"
        )
        self.assertEqual([pod["endedAt"] for pod in report["pods"]], [None, None, 600])
        self.assertEqual(notes.count("runs for ever"), 2)

    def test_tenants_that_kubernetes_would_spell_alike_stay_apart(self) -> None:
        report, notes = self.run_table("name,tenant,gpus\na,A_B,1\nb,a.b,2\nc,à_b.,4\n")
        self.assertEqual({each["namespace"]: each["gpus"] for each in report["tenants"]}, {"a-b": 5, "a-b-2": 2})
        self.assertIn('"a.b" becomes the namespace a-b-2', notes)

    def test_each_assumption_is_noted(self) -> None:
        for table, note in {
            "name,gpus\na,1.5\n": "rounded up to a whole one (here 1.5 to 2)",
            "name,gpus,gpu_share\na,2,0.5\n": "the part of each GPU is left out",
            "name,gpus,cpus\na,1,\n": "an empty number of CPUs",
            "name,gpus,nodes\na,1,\n": "is given one pod",
            "name,gpus,timelimit\na,1,1h\n": "is given its time limit",
            "name,gpus,submit,end\na,1,5,9\n": "works from its submission to its end",
            "name,gpus,submit,start\na,1,,9\n": "comes when it started",
            "name,gpus,submit\na,1,30\n": "taken as seconds",
            "a,1,2\nname,gpus,cpus\nb,1,2\n": ":1: this row is above the header",
            "JobID|NNodes|AllocCPUS\n1|2-4|8\n": "the least is taken",
            "JobID|ReqMem|AllocCPUS\n1|0n|8\n": "all that a node has",
            "JobID|AllocGRES\n1|gpu:a100:2\n": "the type of GPU is left out",
            "JobID|AllocCPUS\n1|8\n2.0|8\n": "no row above it is its job's",
            "JobID|AllocCPUS\n1|8\n1|8\n": "the id of an earlier one",
            "JobID|AllocCPUS\n1_[1-4%2]|8\n": "tasks that run at once",
            "JobID|AllocCPUS|Elapsed\n1|8|10:00\n": "a job that still runs is taken to have ended",
        }.items():
            with self.subTest(table):
                self.assertIn(note, self.stowctl("import", "-f", "-", stdin=table).stderr)


if __name__ == "__main__":
    unittest.main()
