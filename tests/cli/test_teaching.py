#!/usr/bin/env python3
"""Lessons, samples, the table of gates and the replay, through $STOWCTL."""

import re
import unittest
from pathlib import Path

from stowctl_case import StowctlCase

ROOT = Path(__file__).resolve().parents[2]
LESSONS = sorted((ROOT / "resources/lessons").glob("*.yaml"))
DEADLOCK = (ROOT / "resources/lessons/06-deadlock-and-gangs.yaml").read_text()


class Lessons(StowctlCase):
    def failures(self, old: str, new: str) -> list[str]:
        self.assertIn(old, DEADLOCK)
        self.write("lesson.yaml", DEADLOCK.replace(old, new, 1))
        run = self.stowctl("check", "-f", "lesson.yaml")
        self.assertEqual(run.returncode, 1, run.stdout + run.stderr)
        return [line for line in run.stdout.splitlines() if line.startswith("FAIL")]

    def test_each_is_true_fails_its_goal_at_first_and_meets_it_once_solved(self) -> None:
        self.assertGreaterEqual(len(LESSONS), 12)
        for lesson in LESSONS:
            with self.subTest(lesson.name):
                run = self.stowctl("check", "-f", str(lesson))
                self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
                self.assertRegex(run.stdout, "ok .*the goal is not met before the solution")

    def test_a_false_statement_is_caught_at_its_line(self) -> None:
        line = DEADLOCK[: DEADLOCK.index("gpusHeld: 4}")].count("\n") + 1
        (failure,) = self.failures("gpusHeld: 4}", "gpusHeld: 5}")
        self.assertIn(f"lesson.yaml:{line}:", failure)

    def test_a_solution_that_does_not_solve_is_caught(self) -> None:
        self.assertIn("red finishes", "".join(self.failures("{GenericWorkload: true}", "{GenericWorkload: false}")))

    def test_a_goal_that_is_met_already_is_caught(self) -> None:
        found = self.failures("{GenericWorkload: false}", "{GenericWorkload: true}")
        self.assertIn("the goal is not met before the solution", "".join(found))

    def test_pointing_at_what_is_not_there_is_caught(self) -> None:
        for address in ("job/default/green", "job/default/Red"):
            (failure,) = self.failures("select: job/default/red", f"select: {address}")
            self.assertIn(address, failure)

    def test_what_is_misspelt_does_not_pass(self) -> None:
        self.assertIn(
            "is understood", "".join(self.failures("    facts: [{gpusHeld: 4}]", "    fact: [{gpusHeld: 5}]"))
        )
        timeline = "  until: 90m\n  timeline: [{at: 1m, failNode: nowhere}]"
        self.assertIn("is understood", "".join(self.failures("  until: 90m", timeline)))

    def test_several_lessons_are_not_checked_as_one(self) -> None:
        self.assertIn("second Lesson", self.refusal("check", "-f", str(LESSONS[0].parent)))

    def test_a_malformed_lesson_is_refused_by_file_and_line(self) -> None:
        for old, new, cause in (
            ("answer: 2", "answer: 7", "answer"),
            ("change: {scenario:", "change: {remove: [Job/default/green], scenario:", "there is no Job/default/green"),
        ):
            self.write("lesson.yaml", DEADLOCK.replace(old, new, 1))
            line = DEADLOCK[: DEADLOCK.index(old)].count("\n") + 1
            self.assertRegex(self.refusal("check", "-f", "lesson.yaml"), f"lesson.yaml:{line}: .*{cause}")


class Samples(StowctlCase):
    def test_each_runs_and_has_work_in_it(self) -> None:
        samples = sorted((ROOT / "samples").rglob("*.yaml"))
        self.assertGreater(len(samples), 20)
        for sample in samples:
            with self.subTest(sample.name):
                report = self.report("-f", str(sample), "--strict", "--until", "3h", errors=".*")
                self.assertTrue(report["workloads"] or report["pods"])
                self.assertNotIn("error", [notice["severity"] for notice in report["notices"]])


class Gates(StowctlCase):
    def test_stages_and_defaults_follow_the_version(self) -> None:
        for version, gate, wanted in (
            ("1.34", "DRAPartitionableDevices", "alpha +off +off"),
            ("1.36", "DRAPartitionableDevices", "beta +on +on"),
            ("1.35", "GenericWorkload", "alpha +off +off"),
            ("1.37", "GenericWorkload", "beta +off +off"),
        ):
            self.assertRegex(self.stowctl("gates", "--kubernetes-version", version).stdout, f"\n{gate} +{wanted} ")

    def test_a_gate_that_the_input_sets_shows_as_on_in_this_run(self) -> None:
        run = self.stowctl("gates", "-f", str(ROOT / "resources/lessons/08-preempting-a-group.yaml"))
        self.assertRegex(run.stdout, "\nGenericWorkload +beta +off +on ")


class Replay(StowctlCase):
    def test_it_has_each_moment_needs_no_other_file_and_keeps_names_as_text(self) -> None:
        self.write("lesson.yaml", DEADLOCK.replace("name: short", 'name: "</template><script>x()</script>"'))
        page = self.stowctl("report", "-f", "lesson.yaml", "-o", "replay", "--title", "<script>y()</script>").stdout
        self.assertLessEqual({"0:00:00", "0:01:00", "0:02:00", "1:30:00"}, set(re.findall('data-clock="(.*?)"', page)))
        self.assertEqual(page.count("<script"), 1)
        self.assertIn("&lt;script&gt;y()", page)
        self.assertNotRegex(page, r"\b(src|href)=")


if __name__ == "__main__":
    unittest.main()
