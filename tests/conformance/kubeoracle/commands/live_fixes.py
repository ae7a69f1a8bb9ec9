"""Runs the commands of `stowctl explain`'s fixes against a real control plane."""

import argparse
import json
import os
import subprocess
import time
import unittest
from collections.abc import Iterator
from typing import ClassVar

from .. import Json, objects
from ..api import ApiError
from ..control_plane import WORKLOAD_CONTROLLERS, ControlPlane
from ..kubelets import settle, tend
from ..live import installed_plane
from ..live.waiting_work import DEAD_NODE, NAMESPACE, Stuck, everything
from ..process import wait_for
from ..programs import find_binary
from ..scheduler import Scheduler

# In the order in which they are cleared away.
_KINDS = [
    *("Deployment", "StatefulSet", "Job", "ReplicaSet", "Pod", "ResourceClaim", "ResourceClaimTemplate"),
    *("ResourceQuota", "PriorityClass", "DeviceClass", "ResourceSlice", "Node"),
]
# What the cluster's own components write.
_THEIRS = {"status", "resourceVersion", "generation", "managedFields", "nodeName", "deployment.kubernetes.io/revision"}
_THEIR_KINDS = {"ReplicaSet", "ResourceClaim"}


def _differences(before: object, after: object, path: str = "") -> Iterator[str]:
    if isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        before, after = ({str(i): item for i, item in enumerate(side)} for side in (before, after))
    if isinstance(before, dict) and isinstance(after, dict):
        for key in (before.keys() | after.keys()) - _THEIRS:
            yield from _differences(before.get(key), after.get(key), f"{path}.{key}" if path else key)
    elif before != after:
        yield path


def _app_of(obj: Json) -> str:
    """A controller's pods go by its name."""
    metadata = obj["metadata"]
    return str(metadata.get("labels", {}).get("app", metadata["name"]) if obj["kind"] == "Pod" else metadata["name"])


class LiveFixes(unittest.TestCase):
    stowctl: ClassVar[str]
    plane: ClassVar[ControlPlane]
    commands_run: ClassVar[int] = 0

    @classmethod
    def setUpClass(cls) -> None:
        plane = cls.plane = cls.enterClassContext(installed_plane())
        cls.enterClassContext(plane.start_controllers(WORKLOAD_CONTROLLERS))
        cls.enterClassContext(Scheduler(plane, {})).check_alive()
        plane.api.create(objects.new("Namespace", NAMESPACE))
        plane.wait_for_service_account(NAMESPACE)

    def shell(self, argv: list[str], stdin: str = "") -> subprocess.CompletedProcess[str]:
        """The kubelets go on working meanwhile."""
        home = self.plane.directory
        path = os.pathsep.join([os.path.dirname(find_binary("kubectl")), os.defpath])
        environment = {"PATH": path, "HOME": str(home), "KUBECONFIG": str(self.plane.kubeconfig)}
        (home / "in").write_text(stdin)
        with (home / "in").open() as source, (home / "out").open("w") as out, (home / "err").open("w") as errors:
            child = subprocess.Popen(argv, env=environment, stdin=source, stdout=out, stderr=errors)
        while child.poll() is None:
            tend(self.plane.api)
            time.sleep(0.05)
        outputs = [(home / name).read_text() for name in ("out", "err")]
        return subprocess.CompletedProcess(argv, child.returncode, *outputs)

    def output_of(self, argv: list[str], stdin: str = "") -> str:
        done = self.shell(argv, stdin)
        self.assertEqual(done.returncode, 0, f"{argv}: {done.stderr}")
        return done.stdout

    def state(self) -> dict[str, Json]:
        found = [obj for kind in _KINDS for obj in self.plane.api.items(kind)]
        return {obj["metadata"]["uid"]: obj for obj in found if not obj["metadata"]["name"].startswith("system-")}

    def changes_since(self, before: dict[str, Json]) -> set[str]:
        return {
            f"{obj['kind']}/{_app_of(obj)} {path}"
            for uid, obj in self.state().items()
            if uid in before and obj["kind"] not in _THEIR_KINDS
            for path in _differences(before[uid], obj)
        }

    def bound_pods(self, stuck: Stuck) -> int:
        """-1 while any pod waits or is on its way out."""
        tend(self.plane.api)
        pods = self.plane.api.items("Pod")
        if any("nodeName" not in pod["spec"] or "deletionTimestamp" in pod["metadata"] for pod in pods):
            return -1
        name = stuck.subject.partition("/")[2]
        return sum(_app_of(pod) == name and pod["spec"]["nodeName"] != DEAD_NODE for pod in pods)

    def build(self, stuck: Stuck) -> list[str]:
        """Gives the command that asks about it."""
        while left := self.state().values():
            for obj in left:
                self.plane.api.remove(obj)
        for obj in stuck.objects:
            try:
                self.plane.api.create(obj)
            except ApiError:
                self.plane.api.patch(obj, obj)
                self.plane.api.patch(obj, obj, "status")
            if "template" in obj["spec"] or obj["kind"] in ("Pod", "ResourceQuota"):
                settle(self.plane.api, quiet_seconds=0.7)
        self.assertNotEqual(self.bound_pods(stuck), stuck.pods)
        snapshot = str(self.plane.directory / "snapshot.yaml")
        self.output_of([self.stowctl, "snapshot", "--output-file", snapshot])
        return [self.stowctl, "explain", stuck.subject, "-f", snapshot]

    def try_fix(self, stuck: Stuck, fix: Json, expected: set[str]) -> None:
        # The cluster has moved on since the snapshot.
        for obj in stuck.objects:
            self.plane.api.patch(obj, {"metadata": {"annotations": {"example.com/later": "yes"}}})
        before = self.state()
        for command in fix["commands"]:
            self.assertEqual(command["argv"][0], "kubectl")
            self.output_of(command["argv"], command.get("stdin", ""))
            LiveFixes.commands_run += 1
        wait_for(f"the pods of {stuck.subject}", lambda: self.bound_pods(stuck) == stuck.pods, 60, interval=0.1)
        settle(self.plane.api, quiet_seconds=0.5)
        self.assertEqual(self.bound_pods(stuck), stuck.pods)
        self.assertEqual(self.changes_since(before), expected)
        after = self.state()
        gone = [obj for uid, obj in before.items() if uid not in after]
        self.assertLessEqual({obj["kind"] for obj in gone}, {"Pod"})
        self.assertEqual({_app_of(pod) for pod in gone}, {each["name"] for each in fix["disturbs"]})

    def check(self, stuck: Stuck) -> None:
        question = self.build(stuck)
        fixes = json.loads(self.output_of([*question, "-o", "json"]))["fixes"]
        before = self.state()
        for number in range(1, len(fixes) + 1):
            printed = self.output_of([*question, "--fix", str(number)])
            self.assertNotEqual(self.shell(["kubectl", "apply", "-f", "-"], printed).returncode, 0)
        self.assertEqual((self.changes_since(before), self.state().keys()), (set(), before.keys()))

        sentences = [" ".join(fix["manual"]) for fix in fixes if not fix["commands"]]
        self.assertEqual(len(sentences), len(stuck.by_hand), sentences)
        for words, sentence in zip(stuck.by_hand, sentences):
            self.assertIn(words, sentence)
        self.assertEqual(len(fixes) - len(sentences), len(stuck.fixes), [fix["description"] for fix in fixes])
        for turn, (start, expected) in enumerate(stuck.fixes.items()):
            if turn > 0:
                fixes = json.loads(self.output_of([*self.build(stuck), "-o", "json"]))["fixes"]
            self.try_fix(stuck, next(fix for fix in fixes if fix["description"].startswith(start)), expected)

    def test_each_fix_binds_the_work_and_changes_nothing_else(self) -> None:
        for stuck in everything():
            with self.subTest(stuck.name):
                self.check(stuck)

    def test_a_patch_fails_where_the_cluster_has_moved_on(self) -> None:
        stuck = everything()[0]
        fix = json.loads(self.output_of([*self.build(stuck), "-o", "json"]))["fixes"][0]
        later = {"spec": {"template": {"spec": {"tolerations": [{"key": "later", "operator": "Exists"}]}}}}
        self.plane.api.patch(stuck.objects[1], later)
        before = self.state()
        self.assertNotEqual(self.shell(fix["commands"][0]["argv"]).returncode, 0)
        self.assertEqual(self.changes_since(before), set())


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stowctl", required=True, metavar="PATH")


def run(arguments: argparse.Namespace) -> int:
    LiveFixes.stowctl = os.path.abspath(arguments.stowctl)
    result = unittest.TextTestRunner(verbosity=2).run(unittest.defaultTestLoader.loadTestsFromTestCase(LiveFixes))
    fixes = sum(len(stuck.fixes) for stuck in everything())
    print(f"{len(everything())} waiting workloads; {LiveFixes.commands_run} commands of {fixes} fixes were run")
    return 0 if result.wasSuccessful() else 1
