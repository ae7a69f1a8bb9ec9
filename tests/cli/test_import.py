#!/usr/bin/env python3
"""stowctl import: tables as people save them, and the jobs that they become."""

import gzip
import unittest
from typing import Any

import yaml
from stowctl_case import StowctlCase

CLEAN = (
    "name,tenant,gpus,cpus,memory,submit_time,duration\n"
    "train,Équipe,8,2.5,16Gi,2026-03-14 09:00:00,7200\n"
    '"eval, final",research,1,12,64Gi,2026-04-02 13:05:00,1500\n'
)
# 14 March 09:00 to 2 April 13:05 is 19 days, 4 hours and 5 minutes.
CLEAN_JOBS = {
    "equipe/train": ("0s", "2h", 1, 8, "2500m", "16Gi"),
    "research/eval-final": ("19d4h5m", "25m", 1, 1, 12, "64Gi"),
}
GERMAN = (
    "Name;Tenant;GPUs;CPUs;Memory (GB);Submit time;Duration;;\n"
    "train;Équipe;8;2,5;16;14.03.2026 09:00;7.200;;\n"
    ";;;;;;;;\n"
    "eval, final;research;1;12;64;02.04.2026 13:05;1.500;;\n"
)
SACCT = (
    "JobID|JobName|User|Account|Submit|Start|End|Elapsed|Timelimit|State|AllocTRES|ReqTRES\n"
    "7|llm|ann|ml|2026-03-01T08:00:00|2026-03-01T09:00:00|2026-03-02T11:00:00|1-02:00:00|2-00:00:00|COMPLETED|"
    "billing=64,cpu=64,gres/gpu:a100=16,gres/gpu=16,mem=1T,node=2|cpu=2,node=2\n"
    "7.batch|batch||ml|2026-03-01T09:00:00|2026-03-01T09:00:00|2026-03-02T11:00:00|1-02:00:00||COMPLETED|cpu=32|\n"
    "8|gone|bo|ml|2026-03-01T08:05:00|None|2026-03-01T08:06:00|00:00:00|10:00|CANCELLED by 1||cpu=1,node=1\n"
    "9_[1-2%1]|sweep|bo|cv|2026-03-01T08:10:00|Unknown|Unknown|00:00:00|30:00|PENDING||"
    "cpu=4,gres/gpu:t4=1,mem=4000M,node=1\n"
)
OPENB_NODES = "sn,cpu_milli,memory_mib,gpu,model\nn0,32000,65536,0,\nn1,16000,65536,2,T4\nn2,8000,65536,1,P100\n"
OPENB_PODS = (
    "name,cpu_milli,memory_mib,num_gpu,gpu_milli,gpu_spec,qos,pod_phase,creation_time,deletion_time,scheduled_time\n"
    + "".join(f"p{i},1000,1024,1,600,T4|G2,LS,Running,{i},{100 + i},{i}\n" for i in range(3))
)


def summary(job: Any) -> tuple[Any, ...]:
    """When it comes, how long it lasts, its pods, and each one's GPUs, CPUs and memory."""
    timing, resources = job["metadata"]["annotations"], job["spec"]["template"]["spec"]["containers"][0]["resources"]
    return (
        timing["stowage/submit-at"],
        timing.get("stowage/duration"),
        job["spec"].get("parallelism", 1),
        resources.get("limits", {}).get("nvidia.com/gpu", 0),
        resources["requests"].get("cpu"),
        resources["requests"].get("memory"),
    )


class Import(StowctlCase):
    def manifests(self, table: str | bytes, *flags: str) -> str:
        self.write("jobs.csv", table)
        run = self.stowctl("import", "-f", "jobs.csv", *flags)
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout

    def jobs(self, table: str | bytes, *flags: str) -> dict[str, tuple[Any, ...]]:
        jobs = [found for found in yaml.safe_load_all(self.manifests(table, *flags)) if found["kind"] == "Job"]
        return {f"{job['metadata']['namespace']}/{job['metadata']['name']}": summary(job) for job in jobs}

    def fault(self, table: str | bytes, *flags: str) -> str:
        self.write("jobs.csv", table)
        return self.refusal("import", "-f", "jobs.csv", *flags)

    def test_an_assumed_unit_and_merged_tenants_are_noted(self) -> None:
        self.write("jobs.csv", "name,tenant,gpus,runtime\na,Ann,1,1.5\nb,ann,1,12\n")
        notes = self.stowctl("import", "-f", "jobs.csv").stderr
        self.assertIn("are taken as seconds", notes)
        self.assertIn('"Ann" and "ann" are taken as one', notes)

    def test_a_table_gives_the_same_jobs_however_it_was_saved(self) -> None:
        def dated(first: str, second: str) -> str:
            return CLEAN.replace("2026-03-14 09:00:00", first).replace("2026-04-02 13:05:00", second)

        tabs = CLEAN.replace(",", "\t").replace("eval\t", "eval,")
        saved: dict[str, str | bytes] = {
            "clean": CLEAN,
            "UTF-8 with a mark, CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
            "Excel's Unicode text": tabs.encode("utf-16"),
            "gzipped": gzip.compress(CLEAN.encode()),
            "German Excel": GERMAN.encode("utf-8-sig"),
            "with sep=": "sep=;\n" + GERMAN,
            "under a title, over totals": "Jobs of March\n\n" + CLEAN + "Total,,9,,,,\n",
            "American dates": dated("3/14/26 9:00 AM", "4/2/26 1:05 PM"),
            "named months": dated("14 Mar 2026 09:00", '"Apr 2, 2026 13:05"'),
            "zones": dated("2026-03-14T17:00:00+08:00", "2026-04-02T13:05:00Z"),
            "serial dates": dated("46095.375", "46114.545138888889"),
            "seconds since 1970": dated("1773478800", "1775135100"),
            "durations in words": CLEAN.replace("7200", "2:00:00").replace("1500", "25 min"),
        }
        for name, table in saved.items():
            with self.subTest(name):
                self.assertEqual(self.jobs(table), CLEAN_JOBS)

    def test_a_table_with_no_mark_is_utf8_unless_a_flag_names_its_encoding(self) -> None:
        western, wide = GERMAN.encode("cp1252"), CLEAN.encode("utf-16-le")
        self.assertRegex(self.fault(western), r"jobs.csv:2: this is not UTF-8 text.*--encoding.*windows-1252")
        self.assertRegex(self.fault("gpus\n1\n".encode("utf-16-le")), r"jobs.csv:1: .*--encoding.*utf-16le")
        self.assertIn('there is no encoding "western"', self.fault(western, "--encoding", "western"))
        for table, encoding in (western, "windows-1252"), (gzip.compress(western), "cp1252"), (wide, "utf-16le"):
            self.assertEqual(self.jobs(table, "--encoding", encoding), CLEAN_JOBS)

    def test_names_lose_their_case_and_accents(self) -> None:
        names = {"Søren Łoś": "soren-los", "Nguyễn": "nguyen", "Straße": "strasse", "Ｍ＿Ｌ": "m-l", "e\u0301–2": "e-2"}
        table = "name,gpus\n" + "".join(f"{name},1\n" for name in names)
        self.assertEqual(set(self.jobs(table)), {f"default/{name}" for name in names.values()})

    def test_what_can_be_read_in_two_ways_is_refused_until_a_flag_says_which(self) -> None:
        dates = "gpus,submit\n1,01/02/2026\n1,01/03/2026\n"
        self.assertIn('jobs.csv:2: column 2 (submit): "01/02/2026" can be read in two ways', self.fault(dates))
        self.assertEqual(self.jobs(dates, "--dates", "day-first")["default/job-2"][0], "28d")
        self.assertEqual(self.jobs(dates, "--dates", "month-first")["default/job-2"][0], "1d")
        number = "gpus;duration\n1;1,200\n"
        self.assertIn("--decimal", self.fault(number))
        self.assertEqual(self.jobs(number, "--decimal", "point")["default/job"][1], "20m")
        clock = "gpus,duration\n1,5:30\n"
        self.assertIn("--unit", self.fault(clock))
        self.assertEqual(self.jobs(clock, "--unit", "duration=h")["default/job"][1], "5h30m")

    def test_a_fault_names_its_line_and_column(self) -> None:
        for table, message in {
            'name,gpus\n"two\nlines",1\nb,many\n': 'jobs.csv:4: column 2 (gpus): "many" is not a number',
            "name,gpus\na,-1\n": 'jobs.csv:2: column 2 (gpus): "-1" is below zero',
            "name,gpus\na,1e400\n": "is too large",
            "name,gpus\na,0,5\n": 'jobs.csv:2: column 3 holds "5", but the header has only 2',
            'name,gpus\na,1\n"b,1\n': "jobs.csv:3: column 1: its quote is never closed",
            "gpus,start,end\n1,50,40\n": 'jobs.csv:2: column 3 (end): "40" is before the job starts',
            "gpus,submit\n1,2026-02-30\n": 'jobs.csv:2: column 2 (submit): "2026-02-30" is not a time',
            "who,what\na,1\n": "jobs.csv:1: no column is known to hold GPUs",
            "JobID    State\n-------- --------\n7        FAILED\n": "run sacct with --parsable2",
        }.items():
            with self.subTest(table):
                self.assertIn(message, self.fault(table))

    def test_columns_can_be_mapped_by_name_or_number(self) -> None:
        table = "who,Karten,wie lange\nann,20,90\n"
        flags = ["--map", "gpus=karten", "--map", "tenant=1", "--map", "duration=wie lange", "--unit", "duration=min"]
        self.assertEqual(
            self.jobs(table, *flags, "--gpus-per-node", "4"), {"ann/job": ("0s", "1h30m", 5, 4, None, None)}
        )
        self.assertIn('there is no column "cards"', self.fault(table, "--map", "gpus=cards"))

    def test_sacct_gives_its_jobs_and_not_their_steps(self) -> None:
        self.assertEqual(
            self.jobs(SACCT),
            {
                "ml/llm-7": ("0s", "1d2h", 2, 8, 32, "512Gi"),
                "cv/sweep-9": ("10m", "30m", 1, 1, 4, "4000Mi"),
                "cv/sweep-9-2": ("10m", "30m", 1, 1, 4, "4000Mi"),
            },
        )
        older = "JobID|AllocCPUS|NNodes|ReqMem|AllocGRES|Elapsed|\n3|8|2|2Gc|gpu:v100:4|12:30|\n"
        self.assertEqual(self.jobs(older), {"default/job-3": ("0s", "12m30s", 2, 2, 4, "8Gi")})

    def test_the_columns_of_public_traces_are_guessed(self) -> None:
        helios = (
            "job_id,user,vc,gpu_num,cpu_num,node_num,state,submit_time,start_time,end_time,duration,queue\n"
            "5,u1,vcA,16,64,2,COMPLETED,2020-06-09 18:41:01,2020-06-09 18:41:11,2020-06-09 18:42:11,60,10\n"
        )
        self.assertEqual(self.jobs(helios), {"vca/job-5": ("0s", "1m", 2, 8, 32, None)})
        spot = (
            "job_name,organization,gpu_model,cpu_request,gpu_request,worker_num,submit_time,duration,job_type\n"
            "239,13,A10,20.0,1.0,4,30.0,600.0,Spot\n"
        )
        self.assertEqual(self.jobs(spot), {"13/239": ("30s", "10m", 4, 1, 20, None)})
        self.assertIn("priorityClassName: priority-minus-1000", self.manifests(spot))

    def test_openb_runs_on_its_own_nodes_with_each_share_on_one_card(self) -> None:
        self.write("nodes.yaml", self.manifests(OPENB_NODES))
        report = self.report("-f", "nodes.yaml", "-f", "-", stdin=self.manifests(OPENB_PODS))
        self.assertEqual((report["summary"]["gpus"], len(report["nodes"]), report["notices"]), (3, 3, []))
        # Two T4 hold two shares of 0.6, so the third waits until the first ends, though the P100 is free.
        self.assertEqual([workload["startedAt"] for workload in report["workloads"]], [0, 1, 100])

    def test_a_job_of_several_pods_starts_whole_or_not_at_all(self) -> None:
        pool = "{apiVersion: stowage/v1, kind: NodePool, metadata: {name: p}, spec: {machine: hgx-h100, replicas: 2}}"
        self.write("pool.yaml", pool)
        phases = self.phases("-f", "pool.yaml", "-f", "-", stdin=self.manifests("name,gpus\nbig,24\nsmall,16\n"))
        self.assertEqual(sorted(phases.values()), ["Pending"] * 3 + ["Running"] * 2)
        self.assertEqual({name[:3] for name, phase in phases.items() if phase == "Pending"}, {"big"})


if __name__ == "__main__":
    unittest.main()
