"""Only the fields of kept-fields.txt reach a snapshot. `--list` prints those that do, to bring that file up to date."""

import re
import sys
import unittest
from pathlib import Path

from cases import HERE, ROOT, all_cases, read
from fake_cluster import WITH_AND_WITHOUT_REDACTION, Json, parse, stowctl, take
from markers import Planter


def fields_kept(*flags: str) -> tuple[set[str], set[str]]:
    """Those in which a marker was planted, and those from which one reached a snapshot."""
    objects = [obj for case in all_cases() for obj in case.with_nodes()]
    planted, kept = set(), set()
    # One version of each kind is served at a time.
    by_rank: dict[int, list[Json]] = {}
    versions: dict[tuple[str, str], list[str]] = {}
    for obj in objects:
        known = versions.setdefault((obj["apiVersion"].rpartition("/")[0], obj["kind"]), [])
        known += [obj["apiVersion"]] * (obj["apiVersion"] not in known)
        by_rank.setdefault(known.index(obj["apiVersion"]), []).append(obj)
    for served in by_rank.values():
        for spares_terms in (False, True):
            planter = Planter(spares_terms)
            taken = take([planter.planted(obj) for obj in served], *flags)
            assert taken.status == 0, taken.errors
            planted |= set(planter.fields)
            kept |= planter.fields_in(taken.text)
    return planted, kept


def listed_fields() -> set[str]:
    return {line for line in (HERE / "kept-fields.txt").read_text().splitlines() if not line.startswith("#")}


def deployment(name: str, token: str, kind: str = "Deployment") -> str:
    return f"""---
apiVersion: apps/v1
kind: {kind}
metadata:
  name: {name}
  creationTimestamp: "2026-01-01T00:00:00Z"
  ownerReferences: {"[]" if kind == "Deployment" else "[{apiVersion: apps/v1, kind: Deployment, name: web}]"}
spec:
  selector: {{matchLabels: {{app: web}}}}
  template:
    metadata: {{labels: {{app: web}}}}
    spec: {{containers: [{{name: main, image: work, env: [{{name: TOKEN, value: {token}}}]}}]}}
"""


class KeptFields(unittest.TestCase):
    maxDiff = None

    def test_only_markers_in_listed_fields_reach_a_snapshot(self) -> None:
        planted, kept = fields_kept()
        self.assertEqual(sorted(kept - listed_fields()), [])
        self.assertEqual(sorted((listed_fields() & planted) - kept), [])
        print(f"markers from {len(kept)} of {len(planted)} fields reached a snapshot")

    def test_redaction_leaves_markers_only_where_upstream_takes_nothing_but_its_own_terms(self) -> None:
        terms = "schedule completedIndexes timeAdded startTime actions frameworks sla-waiting-time halfLifeMinutes"
        terms += " sh/hierarchy-weights"
        others = [field for field in fields_kept("--redact")[1] if field.rpartition(".")[2] not in terms.split()]
        self.assertEqual(sorted(others), [])

    def test_no_planted_secret_is_kept(self) -> None:
        for name in ("planted-secrets.yaml", "everything.yaml"):
            for flags in WITH_AND_WITHOUT_REDACTION:
                taken = take(read(HERE / "clusters" / name).served, *flags)
                self.assertEqual((taken.status, re.findall(r"CANARY-\d+", taken.text)), (0, []))

    def test_what_a_fix_patches_whole_is_kept_whole(self) -> None:
        objects = read(HERE / "clusters/everything.yaml").served
        kept = {(obj["kind"], obj["metadata"].get("name")): obj for obj in take(objects).objects}
        whole = {(obj["kind"], obj["metadata"]["name"]): obj for obj in objects}
        of_pods = "tolerations affinity topologySpreadConstraints schedulingGates resourceClaims".split()
        for key, part, fields in [
            (("Pod", "waiting"), "spec", of_pods),
            (("Pod", "waiting"), "metadata", ["uid", "creationTimestamp", "ownerReferences", "labels"]),
            (("Node", "plantnine-1"), "spec", ["taints"]),
            (("ClusterQueue", "research"), "spec", ["resourceGroups"]),
            (("Queue", "research"), "spec", ["allowedNamespaces"]),
        ]:
            for field in fields:
                self.assertEqual(kept[key][part][field], whole[key][part][field])
        self.assertEqual(
            {obj["metadata"]["resourceVersion"] for obj in kept.values()}, {"recorded-by-stowage-do-not-apply"}
        )

    def test_a_rollout_of_something_that_is_not_kept_is_still_under_way(self) -> None:
        for token, sets in (("old", 1), ("new", 2)):
            objects = parse(deployment("web", token) + deployment("web-1", "old", "ReplicaSet"))
            for flags in WITH_AND_WITHOUT_REDACTION:
                report = stowctl(take(objects, *flags).objects, "simulate")
                assert report
                self.assertEqual(len({pod["name"].rpartition("-")[0] for pod in report["pods"]}), sets)

    def test_each_annotation_that_the_engine_looks_up_is_one_that_the_decoders_keep(self) -> None:
        sources = {path: path.read_text() for path in Path(ROOT, "engine").rglob("*.?pp")}
        definition = r'\b(k\w+)(?:[({]| = )"([\w./-]+)"'
        shared = {
            name: key
            for path, text in sources.items()
            if path.suffix == ".hpp"
            for name, key in re.findall(definition, text)
        }
        call = r"(?:nnotations(?:\.|->)(?:find|valueOf)\(|nnotations, |annotationOrLabel\(pod, )"
        lookup = call + r'(?:Name\()?(?:\w+::)*(k[A-Z]\w+|"[^"]+")'
        keys = set()
        for text in sources.values():
            constants = {**shared, **dict(re.findall(definition, text))}
            keys |= {constants.get(name, name.strip('"')) for name in re.findall(lookup, text)}
        keys = {key for key in keys if "/" in key and not key.startswith("stowage/")}
        self.assertGreater(len(keys), 20)
        namespace = {
            "apiVersion": "v1",
            "kind": "Namespace",
            "metadata": {"name": "a", "annotations": dict.fromkeys(keys, "1")},
        }
        for flags in WITH_AND_WITHOUT_REDACTION:
            self.assertEqual(set(take([namespace], *flags).objects[1]["metadata"]["annotations"]), keys)


if __name__ == "__main__":
    if sys.argv[1:] == ["--list"]:
        print("\n".join(sorted(fields_kept()[1])))
    else:
        unittest.main()
