"""`stowctl diff` reports what changed in the cluster, and not what changed in how it was recorded."""

import copy
import subprocess
import tempfile
import unittest
from pathlib import Path

from cases import HERE, read
from fake_cluster import STOWCTL, Json, as_json, parse, stowctl, take

EARLIER = (HERE / "earlier/planted-secrets.yaml").read_text()


def changes(before: list[Json], after: list[Json]) -> tuple[list[tuple[str, str, str]], str]:
    """With what it wrote to standard error."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("before.json", "after.json")]
        for path, objects in zip(paths, (before, after)):
            path.write_text(as_json({"apiVersion": "v1", "kind": "List", "items": objects}))
        run = subprocess.run([STOWCTL, "diff", *paths, "-o", "json"], capture_output=True, text=True, check=True)
    return [(each["name"], each["change"], each["detail"]) for each in parse(run.stdout)[0]["objects"]], run.stderr


class Diff(unittest.TestCase):
    def setUp(self) -> None:
        self.cluster = read(HERE / "clusters/planted-secrets.yaml").served
        self.chat = next(obj for obj in self.cluster if obj["kind"] == "Deployment")

    def test_an_earlier_snapshot_opens_whole_and_runs_as_a_new_one_does(self) -> None:
        reports = [stowctl(objects, "simulate") for objects in (parse(EARLIER), take(self.cluster).objects)]
        states = [[(each["name"], each["state"]) for each in report["workloads"]] for report in reports if report]
        self.assertEqual(states[0], states[1])
        self.assertIn(("chat", "Running"), states[0])

    def test_an_earlier_snapshot_differs_from_a_new_one_only_as_the_cluster_does(self) -> None:
        self.assertEqual(changes(parse(EARLIER), take(self.cluster).objects)[0], [])
        self.chat["spec"]["replicas"] = 3
        self.assertEqual(
            changes(parse(EARLIER), take(self.cluster).objects)[0], [("chat", "Changed", "spec.replicas: 1 -> 3")]
        )

    def test_a_moved_variable_is_no_change(self) -> None:
        moved = EARLIER.replace("DROPPED_", "DROPPED_1")
        self.assertNotEqual(moved, EARLIER)
        self.assertEqual(changes(parse(EARLIER), parse(moved))[0], [])
        self.assertEqual(changes(parse(EARLIER)[1:], parse(moved)[1:])[0], [])

    def test_a_moved_variant_is_no_change(self) -> None:
        twin = copy.deepcopy(self.chat)
        twin["metadata"]["name"] = "a-twin"
        twin["spec"]["template"]["spec"]["containers"][0]["command"] = ["other"]
        later = take([twin, *self.cluster])
        self.assertIn("stowage/variant", later.text)
        self.assertEqual(
            [each[:2] for each in changes(take(self.cluster).objects, later.objects)[0]], [("a-twin", "Added")]
        )

    def test_between_manifests_any_field_counts(self) -> None:
        before = copy.deepcopy(self.cluster)
        self.chat["spec"]["template"]["spec"]["containers"][0]["command"][0] = "other"
        self.assertEqual([each[:2] for each in changes(before, self.cluster)[0]], [("chat", "Changed")])

    def test_what_could_not_be_read_is_not_called_removed(self) -> None:
        forbid = 'case $url in */pods*) echo "Error from server (Forbidden): no" >&2; exit 1;; esac'
        found, errors = changes(take(self.cluster).objects, take(self.cluster, prelude=forbid).objects)
        self.assertEqual(found, [])
        self.assertIn("Pod objects were forbidden", errors)


if __name__ == "__main__":
    unittest.main()
