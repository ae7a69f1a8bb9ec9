"""Holds the JSON Schema to the decoders, and to every file of the project that has Stowage's kinds."""

import json
import re
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jsonschema
import yaml

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "packaging/schemas/stowage-v1.json").read_text())
DECODERS = "node_pool scenario machine demand plan_question lesson site_labels snapshot".split()


def faults_of(manifest: Any) -> list[str]:
    return [fault.message for fault in jsonschema.Draft7Validator(SCHEMA).iter_errors(manifest)]


def field_sets(schema: Any) -> Iterator[set[str]]:
    if isinstance(schema, dict):
        if schema.get("additionalProperties") is False:
            yield set(schema["properties"])
        for part in schema.values():
            yield from field_sets(part)


class Schema(unittest.TestCase):
    def test_it_is_a_schema(self) -> None:
        jsonschema.Draft7Validator.check_schema(SCHEMA)

    def test_the_samples_the_lessons_and_the_catalogue_conform(self) -> None:
        kinds = set()
        for path in [*(ROOT / "samples").rglob("*.yaml"), *(ROOT / "resources").glob("[cml]*/*.yaml")]:
            for manifest in yaml.safe_load_all(path.read_text()):
                if manifest and manifest.get("apiVersion") == "stowage/v1":
                    kinds.add(manifest["kind"])
                    self.assertEqual(faults_of(manifest), [], path)
        self.assertLessEqual({"NodePool", "Scenario", "Machine", "Demand", "Plan", "Lesson"}, kinds)

    def test_mistakes_are_found_and_other_kinds_pass(self) -> None:
        for spec in ({"replica": 2}, {"deviceMode": "dra"}, {"provisionDelay": "5 minutes"}, {"replicas": -1}):
            self.assertTrue(faults_of({"apiVersion": "stowage/v1", "kind": "NodePool", "spec": spec}), spec)
        self.assertEqual(faults_of({"apiVersion": "karpenter.sh/v1", "kind": "NodePool", "spec": {"weight": 1}}), [])

    def test_it_has_each_list_of_fields_that_a_decoder_allows(self) -> None:
        known = list(field_sets(SCHEMA["definitions"]))
        for name in DECODERS:
            source = (ROOT / f"engine/manifest/decode/{name}.cpp").read_text()
            lists = re.findall(r'allow\(((?:\s*"[^"]*")+)\)', source)
            self.assertTrue(lists, name)
            for fields in lists:
                self.assertIn(set(fields.replace('"', " ").split()), known, name)


if __name__ == "__main__":
    unittest.main()
