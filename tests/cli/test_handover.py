#!/usr/bin/env python3
"""stowctl check and stowctl report."""

import json
import unittest
from html.parser import HTMLParser
from xml.etree import ElementTree

import yaml
from stowctl_case import StowctlCase

HOSTILE = '<script>alert("&")</script>'


def pool(replicas: int, name: str = "gpu", more: str = "") -> str:
    return (
        f"---\n{{apiVersion: stowage/v1, kind: NodePool, metadata: {{name: '{name}'}},"
        f" spec: {{machine: hgx-h100, replicas: {replicas}, pricePerHour: 10, {more}}}}}\n"
    )


def job(name: str, gpus: int, namespace: str = "ml", pods: int = 1) -> str:
    return (
        f"---\n{{apiVersion: batch/v1, kind: Job, metadata: {{name: '{name}', namespace: '{namespace}',"
        f" annotations: {{stowage/duration: 1h}}}}, spec: {{parallelism: {pods}, template: {{spec: {{"
        f"restartPolicy: Never, containers: [{{name: c, resources: {{limits: {{nvidia.com/gpu: {gpus}}}}}}}]}}}}}}}}\n"
    )


# One server: `first` has it for an hour, then `second` half of it for another. `huge` never fits.
STORY = pool(1) + job("first", 8) + job("second", 4) + job("huge", 9, "other")


def expecting(*entries: str) -> str:
    """The first entry is on line 14."""
    lines = "".join(f"  - {entry}\n" for entry in entries)
    return STORY + f"---\napiVersion: stowage/v1\nkind: Scenario\nspec:\n  expect:\n{lines}"


class Page(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.tags: set[str] = set()
        self.attributes: list[tuple[str, str | None]] = []
        self.text = ""
        self.feed(source)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.add(tag)
        self.attributes += attrs

    def handle_data(self, data: str) -> None:
        self.text += data


class Check(StowctlCase):
    def test_expectations_that_hold_give_status_0(self) -> None:
        document = expecting(
            "{workload: Job/ml/second, state: Succeeded, wait: 1h}",
            "{at: 30m, workload: job/second, namespace: ml, state: Waiting, waitingOn: Scheduler, pendingPods: 1}",
            "{at: 90m, namespace: ml, gpusHeld: 4, gpuHours: 10, runningWorkloads: 1, worstWait: {atMost: 1h}}",
            "{at: 5h, pool: gpu, nodes: 1, cost: 50}",
            "{waitingWorkloads: 1, succeededWorkloads: 2, utilization: 75, cost: {atLeast: 19, atMost: 20}}",
        )
        run = self.stowctl("check", "-f", "-", stdin=document)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        self.assertIn("All 15 expectations hold", run.stdout)

    def test_a_failure_that_never_happened_is_not_survived(self) -> None:
        document = expecting("{nodes: 1}") + "  timeline: [{at: 1m, failNode: gpu-7}]\n"
        run = self.stowctl("check", "-f", "-", stdin=document)
        self.assertEqual(run.returncode, 1)
        self.assertIn("there is no node gpu-7", run.stdout)

    def test_a_report_is_not_written_over_its_input(self) -> None:
        self.write("a.yaml", STORY)
        self.assertIn("one of the inputs", self.refusal("report", "-f", "a.yaml", "--output-file", "./a.yaml"))
        self.assertEqual((self.folder / "a.yaml").read_text(), STORY)

    def test_explain_takes_its_subject_after_the_paths_and_keeps_the_warnings(self) -> None:
        self.write("a.yaml", expecting("{nodes: 1}") + "  timeline: [{at: 1m, failNode: gpu-7}]\n")
        run = self.stowctl("explain", "-f", "a.yaml", "job/huge")
        self.assertIn("Job/other/huge at 2h: Needs 9", run.stdout)
        self.assertIn("there is no node gpu-7", run.stderr)

    def test_one_that_fails_gives_status_1_with_what_was_found(self) -> None:
        self.write("a.yaml", expecting("{nodes: 1}", "{title: Soon, workload: Job/ml/second, wait: {atMost: 10m}}"))
        run = self.stowctl("check", "-f", "a.yaml")
        self.assertEqual(run.returncode, 1)
        self.assertIn(
            "FAIL  a.yaml:15: Soon: at 2h, wait of Job/ml/second is at most 10m\n      found: 1h\n", run.stdout
        )
        result = json.loads(self.stowctl("check", "-f", "a.yaml", "-o", "json").stdout)
        self.assertEqual((result["passed"], [one["holds"] for one in result["expectations"]]), (False, [True, False]))

    def test_what_is_absent_or_never_starts_does_not_pass(self) -> None:
        for entry, found in {
            "{workload: Job/ml/frist, pendingPods: 0}": "no such workload",
            "{namespace: lm, waitingWorkloads: 0}": "no workload in that namespace",
            "{pool: cpu, cost: {atMost: 5}}": "no such pool",
            "{workload: Job/other/huge, wait: {atMost: 9h}}": "2h, and still waiting",
            "{worstWait: {atMost: 9h}}": "2h, and still waiting",
        }.items():
            with self.subTest(entry):
                run = self.stowctl("check", "-f", "-", stdin=expecting(entry))
                self.assertEqual(run.returncode, 1)
                self.assertIn(f"found: {found}", run.stdout)

    def test_a_bad_expectation_is_bad_input_to_every_command(self) -> None:
        for entry, message in {
            "{p95wait: 1h}": "did you mean p95Wait?",
            "{pool: gpu, state: Running}": "is not a figure of a pool",
            "{workload: Job/ml/first, state: Done}": "is not one of Waiting",
            "{workload: first, state: Running}": "must be KIND/NAMESPACE/NAME",
            "{cost: {atmost: 5}}": "is neither atLeast nor atMost",
            "{cost: {atLeast: 6, atMost: 5}}": "must not be below atLeast",
            "{cost: }": "is required",
            "{title: nothing}": "must name at least one",
        }.items():
            with self.subTest(entry):
                self.write("a.yaml", expecting(entry))
                self.assertRegex(self.refusal("simulate", "-f", "a.yaml"), r"a\.yaml:14: Scenario.*spec\.expect\[0\]")
                self.assertIn(message, self.refusal("check", "-f", "a.yaml"))
        self.assertIn("there is nothing to check", self.refusal("check", "-f", "-", stdin=STORY))


class Report(StowctlCase):
    def written(self, document: str, *flags: str) -> str:
        run = self.stowctl("report", "-f", "-", *flags, stdin=document)
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout

    def test_the_page_tells_the_run_and_needs_nothing_else(self) -> None:
        document = expecting("{waitingWorkloads: 0}")
        source = self.written(document)
        page = Page(source)
        for words in ("After 2 h", "1 workload waits", "The expectation fails", "huge", "$20", "75%", "gpu-0"):
            self.assertIn(words, page.text)
        self.assertLessEqual(
            {"topology", "findings", "charts", "assumptions"}, {v for k, v in page.attributes if k == "id"}
        )
        self.assertEqual([v for k, v in page.attributes if k in ("src", "href") and not str(v).startswith("#")], [])
        self.assertNotRegex(source, r"url\(|@import")
        self.written(document, "--output-file", "again.html")
        self.assertEqual((self.folder / "again.html").read_text(encoding="utf-8"), source)

    def test_a_name_stays_text(self) -> None:
        document = (
            pool(1, HOSTILE, f"zones: ['{HOSTILE}'], nodesPerRack: 1")
            + job("runs", 8, HOSTILE)
            + job(HOSTILE, 9, HOSTILE)
            + f"---\n{{apiVersion: stowage/v1, kind: Scenario, metadata: {{name: '{HOSTILE}'}},"
            f" spec: {{until: 30m, expect: [{{title: '{HOSTILE}', pool: '{HOSTILE}', nodes: 2}}]}}}}\n"
        )
        page = Page(self.written(document))
        self.assertNotIn("script", page.tags)
        self.assertGreater(page.text.count(HOSTILE), 10)
        picture = ElementTree.fromstring(self.written(document, "-o", "svg"))
        self.assertIn(HOSTILE, list(picture.itertext()))
        self.assertEqual([node.tag for node in picture.iter() if "script" in node.tag], [])

    def test_the_page_stays_small_on_5000_nodes(self) -> None:
        work = "".join(job(f"j{i}", 1 + i % 9, f"team-{i}", 10) for i in range(100))
        source = self.written(pool(5000, more="nodesPerRack: 4") + work, "--until", "1m", "--no-fixes")
        self.assertIn("5,000 servers", source)
        self.assertLess(len(source.encode()), 500_000)

    def test_pools_and_quotas_are_those_in_force(self) -> None:
        def quota(name: str, pods: int) -> str:
            return (
                f"{{apiVersion: v1, kind: ResourceQuota, metadata: {{name: {name}, uid: x}},"
                f" spec: {{hard: {{pods: {pods}}}}}, status: {{used: {{pods: 1}}}}}}"
            )

        document = (
            f"{STORY}---\n{quota('kept', 1)}\n---\n{quota('gone', 1)}\n---\n"
            f"{{apiVersion: stowage/v1, kind: Scenario, spec: {{until: 2h, timeline: ["
            f"{{at: 1h, apply: [{quota('kept', 2)}]}}, {{at: 1h, delete: {{kind: ResourceQuota, name: gone}}}},"
            f"{{at: 3h, apply: [{quota('kept', 3)}]}}]}}}}\n"
        )
        first, second = yaml.safe_load_all(self.written(document, "-o", "yaml"))
        self.assertEqual(first["kind"], "NodePool")
        self.assertEqual(
            second,
            {"apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "kept"}, "spec": {"hard": {"pods": 2}}},
        )

    def test_a_file_that_cannot_be_written_is_refused(self) -> None:
        self.assertIn(
            "no/r.html: cannot write", self.refusal("report", "-f", "-", "--output-file", "no/r.html", stdin=STORY)
        )


if __name__ == "__main__":
    unittest.main()
