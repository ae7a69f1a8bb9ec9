#!/usr/bin/env python3
"""Times stowctl on a dump of the largest cluster that Kubernetes supports, beside programs that only parse it."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from made_cluster import kubectl_json, kubectl_yaml


def measure(title: str, command: list[str | Path], baseline: float | None = None) -> float:
    started = time.monotonic()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.monotonic() - started
    if status != 0:
        sys.exit(f"{title} failed")
    ratio = f"  {seconds / baseline:.2f} of the baseline's time" if baseline else ""
    cpu = usage.ru_utime + usage.ru_stime
    print(f"  {title:<28}{seconds:6.2f} s  {cpu:6.2f} s of CPU  {usage.ru_maxrss // 1024:5} MiB{ratio}", flush=True)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder with stowctl, yaml_pass and window_bench")
    parser.add_argument("--nodes", type=int, default=5000)
    arguments = parser.parse_args()
    programs: Path = arguments.programs
    with tempfile.TemporaryDirectory() as folder:
        for name, text, parse in (
            ("cluster.json", kubectl_json, ["jq", "empty"]),
            ("cluster.yaml", kubectl_yaml, [str(programs / "yaml_pass")]),
        ):
            path = Path(folder, name)
            with path.open("w") as file:
                file.writelines(text(arguments.nodes))
                os.fsync(file.fileno())
            print(f"{name}: {arguments.nodes} nodes, {path.stat().st_size / 1e6:.0f} MB")
            baseline = measure(f"baseline: {Path(parse[0]).name}", [*parse, path])
            measure("stowctl simulate", [programs / "stowctl", "simulate", "-f", path], baseline)
            subprocess.run([programs / "window_bench", path], check=True)
            path.unlink()


if __name__ == "__main__":
    main()
