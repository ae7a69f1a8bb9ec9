"""Serves objects to `stowctl snapshot` through a kubectl that opens no connection."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

Json = dict[str, Any]

STOWCTL = Path(os.environ.get("STOWCTL", "build/release/bin/stowctl")).resolve()
WITH_AND_WITHOUT_REDACTION: list[list[str]] = [[], ["--redact"]]

# Each answer is a file named after its path. Of a query, only a selector of one name counts.
KUBECTL = """#!/bin/sh
echo "$*" >>"$HOME/calls"
for word; do case $word in --raw=*) url=${word#--raw=};; esac; done
PRELUDE
[ -n "$url" ] || { echo fake; exit; }
answer=$HOME/answers${url%%\\?*}
case $url in *metadata.name%3D*)
  name=${url#*metadata.name%3D}
  answer=$answer/${name%%&*}
  [ -f "$answer.json" ] || { echo '{"metadata": {}, "items": []}'; exit; }
esac
[ -f "$answer.json" ] && exec CAT "$answer.json"
echo "Error from server (NotFound): $url" >&2
exit 1
"""


@dataclass
class Taken:
    status: int
    objects: list[Json]  # The first is the Snapshot.
    text: str
    errors: str
    calls: list[str]


def as_json(value: Any) -> str:
    return json.dumps(value, default=lambda time: time.strftime("%Y-%m-%dT%H:%M:%SZ"))


def parse(text: str) -> list[Json]:
    documents = json.loads(as_json(list(yaml.load_all(text, yaml.CSafeLoader))))
    return [item for document in documents if document for item in document.get("items", [document])]


def answers(objects: list[Json]) -> Iterator[tuple[str, Json]]:
    """What an API server would say to each path."""
    versions: dict[str, dict[str, list[Json]]] = defaultdict(lambda: defaultdict(list), v1=defaultdict(list))
    for obj in objects:
        versions[obj["apiVersion"]][obj["kind"]].append(obj)
    yield "version", {"gitVersion": "v1.37.0"}
    yield "apis", {"groups": [{"versions": [{"groupVersion": version}]} for version in versions if version != "v1"]}
    for version, kinds in versions.items():
        root = "api/v1" if version == "v1" else f"apis/{version}"
        yield root, {"resources": [{"kind": kind, "name": f"{kind.lower()}s", "verbs": ["list"]} for kind in kinds]}
        for kind, items in kinds.items():
            yield f"{root}/{kind.lower()}s", {"metadata": {}, "items": items}
    named = defaultdict(list)
    for config in versions["v1"].get("ConfigMap", []):
        named[config["metadata"]["name"]].append(config)
    for name, items in named.items():
        yield f"api/v1/configmaps/{name}", {"metadata": {}, "items": items}


def take(objects: list[Json], *flags: str, prelude: str = "", kuberc: str = "") -> Taken:
    """`prelude` is shell that runs in each call, with the path in $url. No other program is on the PATH."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = {f"answers/{path}.json": as_json(answer) for path, answer in answers(objects)}
        files["kubectl"] = KUBECTL.replace("CAT", shlex.quote(shutil.which("cat") or "cat")).replace("PRELUDE", prelude)
        if kuberc:
            files[".kube/kuberc"] = kuberc
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(content)
        # A script that another thread has had open for writing cannot be run at once, but a copy by install can.
        (folder / "bin").mkdir()
        subprocess.run(["install", folder / "kubectl", folder / "bin"], check=True)
        file = folder / "snapshot.json"
        command = [str(STOWCTL), "snapshot", "--output-file", str(file), *flags]
        environment = {"PATH": str(folder / "bin"), "HOME": name}
        run = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=50, check=False)
        text = file.read_text() if file.exists() else ""
        calls = (folder / "calls").read_text().splitlines()
    return Taken(run.returncode, json.loads(text)["items"] if text else [], text, run.stderr, calls)


def stowctl(objects: list[Json], *words: str) -> Json | None:
    """The JSON that a command gives for the objects; None if it refuses them."""
    listed = as_json({"apiVersion": "v1", "kind": "List", "items": objects})
    command = [str(STOWCTL), *words, "-f", "-", "-o", "json"]
    run = subprocess.run(command, input=listed, capture_output=True, text=True, timeout=50, check=False)
    assert run.returncode in (0, 2), run.stderr
    report: Json | None = json.loads(run.stdout) if run.returncode == 0 else None
    return report
