"""What a real component did, and its file."""

import gzip
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from . import Json, minor_of

_SUFFIX = ".json.gz"


@dataclass(frozen=True)
class Trial:
    """One question to the component. It is what the figures count."""

    name: str
    manifests: list[Json]
    """Beyond the recording's."""
    runs: list[Any]
    """What was seen, in the component's own form."""


@dataclass(frozen=True)
class Recording:
    component: str
    family: str
    name: str
    release: str
    gates: dict[str, bool]
    """Those that were stated. The rest stood at the release's defaults, so those are measured too."""
    manifests: list[Json]
    trials: list[Trial]
    kubernetes: str = ""
    """Its release, if the component is no part of it."""

    @property
    def minor(self) -> int:
        return minor_of(self.kubernetes or self.release)

    def save(self, corpus: Path) -> None:
        folder = corpus / self.component / self.release
        folder.mkdir(parents=True, exist_ok=True)
        text = json.dumps(asdict(self), separators=(",", ":"))
        (folder / f"{self.name}{_SUFFIX}").write_bytes(gzip.compress(text.encode(), mtime=0))


def load_corpus(corpus: Path) -> list[Recording]:
    recordings = []
    for path in sorted(corpus.rglob(f"*{_SUFFIX}")):
        fields = json.loads(gzip.decompress(path.read_bytes()))
        trials = [Trial(**trial) for trial in fields.pop("trials")]
        recordings.append(Recording(**fields, trials=trials))
    return recordings
