"""Runs $STOWCTL in a folder of its own."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

STOWCTL = Path(os.environ.get("STOWCTL", "build/release/bin/stowctl")).resolve()


class StowctlCase(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name: str, content: str | bytes) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def stowctl(self, *args: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [STOWCTL, *args], input=stdin, cwd=self.folder, capture_output=True, text=True, timeout=30, check=False
        )

    def report(self, *args: str, stdin: str = "", errors: str = "") -> Any:
        run = self.stowctl("simulate", "-o", "json", *args, stdin=stdin)
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertRegex(run.stderr, errors or r"\A\Z")
        return json.loads(run.stdout)

    def phases(self, *args: str, stdin: str = "") -> dict[str, str]:
        return {found["name"]: found["phase"] for found in self.report(*args, stdin=stdin)["pods"]}

    def refusal(self, *args: str, stdin: str = "") -> str:
        run = self.stowctl(*args, stdin=stdin)
        self.assertEqual((run.returncode, run.stdout), (2, ""), run.stderr)
        return run.stderr
