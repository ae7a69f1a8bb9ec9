"""After --redact no name of the user's remains, and a run comes out the same."""

import json
import re
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cases import HERE, ROOT, Case, assert_no_case_has_faults, read
from fake_cluster import Json, stowctl, take

# The words of the cases' names that Kubernetes, its add-ons or the hardware give a meaning to.
PUBLIC = set(
    "default kube system public node lease cluster critical root volcano scheduler controller configmap podgroup "
    "fairshare usage state autoscaler priority expander kueue topology io master worker head initializer rack block "
    "gpu gpus tpu cpu memory mig gb nic numa efa dra net nvidia google example com nics fatal "
    "accel amd ascend aws neuron vfio status hami vgpu device "
    "kai resource reservation app train build preemptible inference".split()
)


def names_in(value: Any, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, member in value.items():
            yield from names_in(member, "label" if key == "labels" and not re.search(r"\.\w+/", name) else name)
    elif isinstance(value, list):
        for item in value:
            yield from names_in(item, key)
    elif isinstance(value, str) and key in ("name", "namespace", "label", "image", "groupName"):
        yield value


def words_of(text: str) -> set[str]:
    return set(re.findall("[a-z]{2,}", text.lower()))


def pairs_of(before: Any, after: Any) -> Iterator[tuple[str, str]]:
    """Each string, with the one that stands in its place."""
    if isinstance(before, dict):
        for (key, member), (renamed_key, renamed) in zip(before.items(), after.items()):
            if key != renamed_key:
                yield key, renamed_key
            yield from pairs_of(member, renamed)
    elif isinstance(before, list):
        for item, renamed in zip(before, after):
            yield from pairs_of(item, renamed)
    elif isinstance(before, str):
        yield before, after


def outcome(report: Json, names: dict[str, str]) -> Json:
    def rows(key: str, *fields: str) -> list[str]:
        return sorted(json.dumps([names.get(str(row[field]), row[field]) for field in fields]) for row in report[key])

    words: dict[str, str] = {}
    for renamed, name in names.items():
        if renamed.count("-") == name.count("-"):
            words.update(zip(renamed.split("-"), name.split("-")))

    for pod in report["pods"]:
        # A node that the run adds is named after its pool.
        if pod["node"] and pod["node"] not in names:
            pod["node"] = "-".join(words.get(word, word) for word in pod["node"].split("-"))
        pod.update(
            owner=(pod["owner"] or {}).get("name"),
            devices=[names.get(d["device"], d["device"]) for d in pod["devices"]],
        )
    return {
        "pods": rows("pods", "namespace", "owner", "phase", "reason", "node", "devices", "startedAt", "endedAt"),
        "workloads": rows("workloads", "namespace", "name", "state", "waitingOn", "admittedAt", "span"),
        "events": rows("events", "time", "type", "kind"),
        "notices": len(report["notices"]),
        **{key: report[key] for key in ("time", "summary", "figures")},
    }


def stored(objects: list[Json]) -> list[Json]:
    """Ties between nodes are broken by a hash of the pod's name, unless a cluster has stored it."""
    return [{**obj, "metadata": {"creationTimestamp": "2026-01-01T00:00:00Z", **obj["metadata"]}} for obj in objects]


def faults(case: Case) -> list[str] | None:
    """None if even the plain snapshot is refused."""
    objects = stored(case.with_nodes())
    plain, redacted = take(objects).objects, take(objects, "--redact").objects
    # Waits count up to that moment.
    redacted[0]["spec"]["takenAt"] = plain[0]["spec"]["takenAt"]
    pairs = set(pairs_of(plain[1:], redacted[1:]))
    private = set(names_in(plain[1:]))
    remaining = {word for before, after in pairs if before in private for word in words_of(before) & words_of(after)}
    found = [f"{word} remains" for word in sorted(remaining - PUBLIC)]
    before, after = stowctl(plain, "simulate", *case.flags), stowctl(redacted, "simulate", *case.flags)
    if before is None or after is None:
        return None if before is after else ["only one is refused"]
    theirs = outcome(before, {})
    ours = outcome(after, {renamed: name for name, renamed in pairs if name != renamed})
    return found + [f"{key} differ" for key in theirs if ours[key] != theirs[key]]


class Redaction(unittest.TestCase):
    maxDiff = None

    def test_every_case(self) -> None:
        assert_no_case_has_faults(self, faults)

    def test_no_text_that_is_called_private_remains(self) -> None:
        for path in (HERE / "clusters").glob("*.yaml"):
            text = take(read(path).served, "--redact").text.lower()
            private = " ".join(re.findall("# private: (.+)", path.read_text())).lower().split()
            self.assertEqual([each for each in private if each in text], [], path.name)

    def test_recorded_messages_agree_as_they_did(self) -> None:
        for path in ("samples/snapshot.yaml", "tests/conformance/snapshots/gpu-cluster.yaml.gz"):
            objects = read(ROOT / path).served
            reviews = [
                stowctl(each, "review") for each in (objects, take(objects).objects, take(objects, "--redact").objects)
            ]
            agreements = [review["agreement"] for review in reviews if review]
            self.assertGreater(agreements[0]["agree"], 0)
            self.assertEqual(agreements, agreements[:1] * 3)

    def test_each_qualified_name_that_the_engine_looks_for_stays(self) -> None:
        layers = "api cluster controllers placement simulation topology".split()
        text = "".join(path.read_text() for layer in layers for path in Path(ROOT, "engine", layer).rglob("*.?pp"))
        names = set(re.findall(r'Name ?\w*[({]"([a-z][\w.-]*\.\w+/[\w.-]*\w)"', text))
        self.assertGreater(len(names), 60)
        # The annotations that are read keep their keys in any case.
        names -= set(
            take([namespace({"annotations": dict.fromkeys(names, "1")})]).objects[1]["metadata"]["annotations"]
        )
        labels = take([namespace({"labels": dict.fromkeys(names, "1")})], "--redact").objects[1]["metadata"]["labels"]
        self.assertEqual(sorted(names - set(labels)), [])


def namespace(metadata: Json) -> Json:
    return {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "a", **metadata}}


if __name__ == "__main__":
    unittest.main()
