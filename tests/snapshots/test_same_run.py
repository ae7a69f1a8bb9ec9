"""A run of a snapshot is the run of the whole objects, with the same notices."""

import json
import re
import unittest

from cases import Case, assert_no_case_has_faults
from fake_cluster import Json, parse, stowctl, take


def identity(obj: Json) -> tuple[str, ...]:
    metadata = obj.get("metadata", {})
    return obj["apiVersion"], obj["kind"], metadata.get("namespace", ""), metadata.get("name", "")


def unwrapped(obj: Json) -> Json:
    wrapped = obj["kind"] == "ConfigMap" and obj.get("data", {}).get("controller_manager_config.yaml")
    return parse(wrapped)[0] if wrapped else obj


def comparable(report: Json) -> Json:
    report["notices"] = sorted((notice["object"] or "", notice["message"]) for notice in report["notices"])
    return report


def without_hashes(report: Json) -> Json:
    """The names that a Deployment makes come from a hash of its whole template, and lists are in order of name."""
    plain: Json = json.loads(
        re.sub(r"\b[b-df-hj-np-tv-xz24-9]{10}\b(-\w{5}\b)?(-\w+-\w{5}\b)?", "#", json.dumps(report))
    )
    return {key: sorted(map(json.dumps, part)) if isinstance(part, list) else part for key, part in plain.items()}


def differences(case: Case) -> list[str] | None:
    """None if even the whole objects are refused, or no cluster could hold them all at once."""
    if len(set(map(identity, case.served))) < len(case.served):
        return None
    # So that a tie between nodes does not depend on those names.
    for obj in case.served:
        if obj["kind"] == "Deployment":
            obj["metadata"].setdefault("creationTimestamp", "2026-01-01T00:00:00Z")
    kept = take(case.served).objects[1:]
    whole = {identity(obj): obj for obj in map(unwrapped, case.served)}
    theirs = stowctl([whole[identity(obj)] for obj in kept] + case.own, "simulate", *case.flags)
    ours = stowctl(kept + case.own, "simulate", *case.flags)
    if theirs is None or ours is None:
        return None if theirs is ours else ["only one is refused"]
    if comparable(ours) == comparable(theirs):
        return []
    ours, theirs = without_hashes(ours), without_hashes(theirs)
    return [key for key in theirs if ours[key] != theirs[key]]


class SameRun(unittest.TestCase):
    def test_every_case(self) -> None:
        assert_no_case_has_faults(self, differences)


if __name__ == "__main__":
    unittest.main()
