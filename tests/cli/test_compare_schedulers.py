#!/usr/bin/env python3
"""stowctl compare --schedulers."""

import unittest
from pathlib import Path
from typing import Any

from objects import GPU, Case, Object, own, pod_spec

HOUR = 3600
SCHEDULERS = ("kube-scheduler", "kueue", "volcano", "kai")
SAMPLES = Path(__file__).resolve().parents[2] / "samples"
KUEUE = "kueue.x-k8s.io/v1beta2"


def named(api_version: str, kind: str, name: str, **rest: Any) -> Object:
    """`name` may be `namespace/name`."""
    namespace, _, name = name.rpartition("/")
    metadata = {"name": name} | ({"namespace": namespace} if namespace else {})
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **rest}


def pool(servers: int, **more: Any) -> Object:
    """Each has 4 GPUs."""
    return own("NodePool", "gpu", **{"machine": "l4-server", "deviceMode": "DevicePlugin", "replicas": servers, **more})


def job(name: str, at: str = "0s", hours: int = 1, pods: int = 1, **spec: Any) -> Object:
    """Each pod takes a whole server."""
    template = {"spec": pod_spec(4, restartPolicy="Never", **spec)}
    made = named("batch/v1", "Job", name, spec={"parallelism": pods, "completions": pods, "template": template})
    made["metadata"]["annotations"] = {"stowage/submit-at": at, "stowage/duration": f"{hours}h"}
    return made


def marked(workload: Object, where: str, marks: dict[str, str]) -> Object:
    workload["metadata"].setdefault(where, {}).update(marks)
    return workload


def kueue_queues(shares: dict[str, int], **more: Any) -> list[Object]:
    objects = [named(KUEUE, "ResourceFlavor", "any")]
    for team, gpus in shares.items():
        flavors = [{"name": "any", "resources": [{"name": GPU, "nominalQuota": gpus}]}]
        spec = {
            "cohortName": "all",
            "namespaceSelector": {},
            "preemption": {"reclaimWithinCohort": "Any"},
            "resourceGroups": [{"coveredResources": [GPU], "flavors": flavors}],
        }
        objects.append(named(KUEUE, "ClusterQueue", team, spec=spec | more))
        objects.append(named(KUEUE, "LocalQueue", f"{team}/default", spec={"clusterQueue": team}))
    return objects


def kai_queue(name: str, quota: int, limit: int = -1, **more: Any) -> Object:
    unbound = {"quota": -1, "limit": -1, "overQuotaWeight": 1}
    resources = {"gpu": unbound | {"quota": quota, "limit": limit}, "cpu": unbound, "memory": unbound}
    return named("scheduling.run.ai/v2", "Queue", name, spec={"resources": resources, **more})


def volcano_job(name: str, at: str, hours: int, tasks: dict[str, int], **more: Any) -> Object:
    listed = [{"name": task, "replicas": pods, "template": {"spec": pod_spec(4)}} for task, pods in tasks.items()]
    made = named("batch.volcano.sh/v1alpha1", "Job", name, spec={"tasks": listed, **more})
    return marked(made, "annotations", {"stowage/submit-at": at, "stowage/duration": f"{hours}h"})


def minutes(figure: Any) -> list[int]:
    """To the nearest five, under each scheduler: victims have their grace period."""
    return [5 * round(figure[side] / 300) for side in SCHEDULERS]


def each(figure: Any) -> list[Any]:
    return [figure[side] for side in SCHEDULERS]


def tenant(report: Any, name: str) -> Any:
    return next(found for found in report["tenants"] if found["name"] == name)


def losses(report: Any, side: str = "") -> str:
    holder = next(found for found in report["sides"] if found["id"] == side) if side else report
    return "\n".join(f"{loss['what']}: {[it['name'] for it in loss['objects']]}" for loss in holder["notTranslated"])


# Team a fills both servers for four hours. After one, team b wants the server that it deserves.
BORROWING = [("a/first", "0s", 4), ("a/second", "1m", 4), ("b/late", "1h", 1)]


class Schedulers(Case):
    def compare(self, objects: list[Object], *more: str) -> Any:
        return self.json("compare", "--schedulers", "-f", self.write("in.json", objects), *more)

    def assert_b_reclaims(self, report: Any) -> None:
        self.assertEqual([tenant(report, name)["deserved"] for name in "ab"], [4, 4])
        self.assertEqual(minutes(tenant(report, "b")["meanWait"]), [180, 0, 0, 0])
        self.assertEqual(each(tenant(report, "a")["podsPreempted"]), [0, 1, 1, 1])
        self.assertEqual([round(met / 5) * 5 for met in each(tenant(report, "b")["shareMet"])], [25, 100, 100, 100])
        self.assertEqual(each(report["waiting"]["succeededWorkloads"]), [3] * 4)

    def test_shares_that_are_written_for_kueue_hold_under_every_queue(self) -> None:
        report = self.compare([pool(2), *kueue_queues({"a": 4, "b": 4}), *(job(*it) for it in BORROWING)])
        self.assert_b_reclaims(report)
        self.assertEqual(tenant(report, "b")["meanWait"]["best"], ["as-written", "kueue", "volcano", "kai"])
        self.assertRegex(losses(report, "kube-scheduler"), r"what a tenant deserves.*'a', 'b'")

    def test_so_do_those_for_volcano(self) -> None:
        queues = [named("scheduling.volcano.sh/v1beta1", "Queue", team, spec={"weight": 3}) for team in "ab"]
        jobs = [volcano_job(name, at, hours, {"main": 1}, queue=name[0]) for name, at, hours in BORROWING]
        self.assert_b_reclaims(self.compare([pool(2), *queues, *jobs]))

    def test_so_do_those_for_kai(self) -> None:
        queues = [kai_queue("org", -1), *(kai_queue(team, 4, parentQueue="org") for team in "ab")]
        jobs = [
            marked(job(*it, schedulerName="kai-scheduler"), "labels", {"kai.scheduler/queue": it[0][0]})
            for it in BORROWING
        ]
        report = self.compare([pool(2), *queues, *jobs])
        self.assert_b_reclaims(report)
        self.assertEqual(tenant(report, "a")["parent"], "org")

    def test_plain_namespaces_are_taken_to_deserve_the_same(self) -> None:
        report = self.compare([pool(2), *(job(*it) for it in BORROWING)])
        self.assert_b_reclaims(report)
        self.assertTrue(tenant(report, "a")["deservedIsAssumed"])

    def test_a_resource_quota_is_a_limit_everywhere(self) -> None:
        quota = named("v1", "ResourceQuota", "a/gpus", spec={"hard": {f"requests.{GPU}": 4}})
        report = self.compare([pool(2), quota, job("a/first"), job("a/second", "1m")])
        self.assertEqual(tenant(report, "a")["limit"], 4)
        self.assertEqual(minutes(report["waiting"]["worstWait"]), [60] * 4)

    def test_a_gang_that_cannot_fit_holds_nothing_and_counts_to_the_end(self) -> None:
        report = self.compare([pool(2), volcano_job("a/big", "0s", 1, {"main": 3}), job("a/small", "10m")])
        self.assertEqual(each(report["waiting"]["neverStarted"]), [1] * 4)
        self.assertEqual(each(report["waiting"]["worstWait"]), [report["time"]] * 4)
        self.assertEqual([round(hours) for hours in each(tenant(report, "a")["gpuHours"])], [4] * 4)
        self.assertLess(report["time"], 2 * HOUR)

    def test_a_volcano_job_of_several_tasks_stays_one_gang(self) -> None:
        report = self.compare([pool(2), job("a/ahead"), volcano_job("a/pair", "1m", 1, {"chief": 1, "worker": 1})])
        self.assertEqual(minutes(report["waiting"]["worstWait"]), [60] * 4)
        self.assertEqual([round(hours) for hours in each(tenant(report, "a")["gpuHours"])], [12] * 4)

    def test_an_elastic_job_that_is_larger_than_the_cluster_starts_everywhere(self) -> None:
        report = self.compare([pool(2), volcano_job("a/wide", "0s", 1, {"main": 4}, minAvailable=2)])
        self.assertEqual(minutes(report["waiting"]["meanTurnaround"]), [120] * 4)
        self.assertIn("admitted in part", losses(report, "kueue"))

    def test_a_gang_that_requires_a_rack_waits_for_one_beside_free_servers(self) -> None:
        blockers = [job(f"a/in-{n}", nodeSelector={"stowage/rack": f"gpu-rack-{n}"}) for n in (0, 1)]
        policy = {"schedulingPolicy": {"gang": {"minCount": 2}}}
        rack = {"schedulingConstraints": {"topology": [{"key": "stowage/rack"}]}}
        group = named("scheduling.k8s.io/v1beta1", "PodGroup", "a/pair", spec=policy | rack)
        pair = job("a/pair", "1m", pods=2, schedulingGroup={"podGroupName": "pair"})
        report = self.compare([pool(4, nodesPerRack=2), *blockers, group, pair])
        self.assertEqual(minutes(report["waiting"]["worstWait"]), [60] * 4)

    def test_a_priority_that_only_kueue_knew_preempts_everywhere(self) -> None:
        urgent = marked(job("a/urgent", "30m"), "labels", {"kueue.x-k8s.io/priority-class": "high"})
        high = named(KUEUE, "WorkloadPriorityClass", "high", value=10)
        report = self.compare([pool(1), *kueue_queues({"a": 4}), high, job("a/slow", hours=4), urgent])
        self.assertEqual(minutes(report["waiting"]["worstWait"]), [0] * 4)
        self.assertEqual(each(report["preemption"]["podsPreempted"]), [1] * 4)

    def test_what_the_timeline_applies_and_deletes_is_translated_too(self) -> None:
        timeline = [
            {"at": "10m", "apply": [volcano_job("a/late", "0s", 9, {"one": 1, "two": 1})]},
            {"at": "70m", "delete": {"kind": "Job", "namespace": "a", "name": "late"}},
        ]
        report = self.compare([pool(2), own("Scenario", "s", timeline=timeline, until="3h")])
        self.assertEqual([round(hours) for hours in each(tenant(report, "a")["gpuHours"])], [8] * 4)

    def test_counted_gpus_run_everywhere_though_only_dra_offers_them(self) -> None:
        claim = {"spec": {"devices": {"requests": [{"name": "g", "exactly": {"deviceClassName": "gpu.nvidia.com"}}]}}}
        templates = [named("resource.k8s.io/v1", "ResourceClaimTemplate", "a/one", spec=claim)]
        for more in (templates[:0], templates):
            with self.subTest(has_claims=bool(more)):
                report = self.compare([pool(1, deviceMode="DRA"), *more, job("a/one"), job("a/two", "1m")])
                self.assertEqual(minutes(report["waiting"]["worstWait"]), [60] * 4)
                self.assertEqual(each(report["waiting"]["succeededWorkloads"]), [2] * 4)

    def test_a_demand_draws_the_same_jobs_for_every_side(self) -> None:
        entry = {"name": "pair", "perDay": 12, "pods": 2, "gpus": 4, "medianDuration": "1h"}
        report = self.compare([pool(24), own("Demand", "lab", period="1d", tenants=["a", "b"], jobs=[entry])])
        self.assertEqual(each(report["waiting"]["succeededWorkloads"]), [12] * 4)
        self.assertEqual([round(hours) for hours in each(report["use"]["usefulGpuHours"])], [96] * 4)
        self.assertEqual([losses(report, side) for side in SCHEDULERS], [""] * 4)

    def test_what_has_no_place_in_the_account_is_listed_with_its_objects(self) -> None:
        limited = marked(job("a/limited"), "labels", {"kueue.x-k8s.io/max-exec-time-seconds": "60"})
        report = self.compare([pool(1), *kueue_queues({"a": 4}, queueingStrategy="StrictFIFO"), limited])
        self.assertRegex(losses(report), r"StrictFIFO.*\['a'\]")
        self.assertRegex(losses(report), r"max-exec-time-seconds.*\['limited'\]")

    def test_a_side_that_leaves_work_out_is_never_the_best(self) -> None:
        report = self.compare([pool(1), job("a/ours"), job("a/theirs", schedulerName="private")])
        self.assertEqual([side["ranked"] for side in report["sides"]], [False, True, True, True, True])
        self.assertIn("the scheduler private are not read", losses(report))

    def test_text_has_a_column_for_each_side_that_was_asked_for(self) -> None:
        text = self.text("compare", "--schedulers", "--only", "kai,Kueue", self.write("in.json", [pool(1), job("a/x")]))
        self.assertRegex(text, r"FIGURE +AS WRITTEN +KUEUE +KAI\n")
        self.assertIn("Each tenant is a ClusterQueue", text)

    def test_bad_usage_is_refused(self) -> None:
        path = self.write("in.json", [pool(1), job("a/x")])
        for words, complaint in {
            "--schedulers": "takes a document",
            f"--schedulers -f {path} --only slurm": '"slurm" is not one of these schedulers',
            f"--schedulers -f {path} -b {path}": "do not go with it",
            f"{path} {path} --export out": "go with --schedulers",
            f"--schedulers -f {self.write('idle.json', [pool(1)])}": "there is no work to compare",
        }.items():
            with self.subTest(words):
                self.assertIn(complaint, self.refusal("compare", *words.split()))

    def test_an_export_writes_over_nothing_and_is_not_put_among_its_input(self) -> None:
        (self.folder / "kept").mkdir()
        path = self.write("kept/in.json", [pool(1), job("a/x")])
        before = (self.folder / path).read_text()
        for folder, complaint in (("kept", "not empty"), (path, "not a folder"), ("kept/out", "it lies in kept")):
            self.assertIn(complaint, self.refusal("compare", "--schedulers", "-f", "kept", "--export", folder))
        self.assertEqual([found.name for found in (self.folder / "kept").iterdir()], ["in.json"])
        self.assertEqual((self.folder / path).read_text(), before)

    def test_an_export_is_no_more_readable_than_its_input(self) -> None:
        path = self.write("in.json", [pool(1), job("a/x")])
        (self.folder / path).chmod(0o600)
        self.text("compare", "--schedulers", "-f", path, "--export", "out")
        self.assertEqual({found.stat().st_mode & 0o077 for found in self.folder.glob("out/**/*.*")}, {0})

    def test_each_exported_sample_reads_back_to_the_run_that_was_reported(self) -> None:
        paths = [*SAMPLES.glob("tenants/*.yaml"), SAMPLES / "tour.yaml", SAMPLES / "snapshot.yaml"]
        for path in paths:
            report = self.json("compare", "--schedulers", "-f", str(path), "--seed", "7", "--export", path.stem)
            for side in SCHEDULERS:
                with self.subTest(sample=path.stem, side=side):
                    again = self.json("simulate", "--strict", "-f", f"{path.stem}/{side}")
                    hours = again["figures"]["gpuHours"]
                    self.assertEqual(again["time"], report["time"])
                    self.assertAlmostEqual(hours["working"] - hours["lost"], report["use"]["usefulGpuHours"][side], 3)
                    self.assertEqual(again["figures"]["preemptions"], report["preemption"]["podsPreempted"][side])
                    self.assertNotIn("could not be told", losses(report, side))


if __name__ == "__main__":
    unittest.main()
