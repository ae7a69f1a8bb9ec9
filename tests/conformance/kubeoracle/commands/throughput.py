"""Times the real scheduler, and optionally Stowage, on the same fixed workloads."""

import argparse
import json
import resource
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from .. import Json, objects
from ..live import installed_plane
from ..live.workloads import WORKLOADS
from ..process import wait_for
from ..scheduler import Scheduler
from ..stowctl import EngineError, Stowctl, pods_by_key

_TIMEOUT = 1800


@dataclass(frozen=True)
class Timing:
    """Seconds from the start of the process until the last pod has a node."""

    wall: float
    cpu: float

    def describe(self, pods: int) -> str:
        return (
            f"{self.wall:7.2f} s wall {pods / self.wall:9,.0f} pods/s   "
            f"{self.cpu:7.2f} s CPU {pods / self.cpu:9,.0f} pods/CPU-s"
        )


def time_scheduler(items: list[Json]) -> Timing:
    last = objects.of_kind("Pod", items)[-1]
    with installed_plane() as plane:
        api = plane.api
        for item in [objects.new("ServiceAccount", "default"), *items]:
            api.create(item)
        start = time.monotonic()
        with Scheduler(plane, {}) as scheduler:

            def all_bound() -> bool:
                scheduler.check_alive()
                # Listing is costly enough to disturb the measurement, so it waits for the end of the queue.
                return "nodeName" in api.get(last)["spec"] and not api.items("Pod", "fieldSelector=spec.nodeName%3D")

            wait_for("every pod to be bound", all_bound, _TIMEOUT, interval=0.1)
            return Timing(time.monotonic() - start, scheduler.cpu_seconds())


def time_stowage(stowctl: Stowctl, workload: Path, pods: int) -> Timing:
    def children_cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start, start_cpu = time.monotonic(), children_cpu()
    output = stowctl.simulate_file(workload, 34, {}, timeout=_TIMEOUT)
    timing = Timing(time.monotonic() - start, max(children_cpu() - start_cpu, 1e-3))
    running = sum(pod.get("phase") == "Running" for pod in pods_by_key(json.loads(output)).values())
    if running != pods:
        raise EngineError(f"it placed {running} of {pods} pods")
    return timing


def measure(name: str, directory: Path, arguments: argparse.Namespace) -> None:
    items = WORKLOADS[name](arguments.scale)
    path = directory / f"{name}.json"
    path.write_text(json.dumps(objects.as_list(items)))
    pods = len(objects.of_kind("Pod", items))
    print(f"{name}: {len(objects.of_kind('Node', items)):,} nodes, {pods:,} pods", flush=True)
    real = ours = None
    if arguments.stowctl:
        # One run is too short to be steady, so this is the median of several.
        runs = sorted((time_stowage(arguments.stowctl, path, pods) for _ in range(9)), key=lambda timing: timing.cpu)
        ours = runs[len(runs) // 2]
        print(f"  stowctl        {ours.describe(pods)}", flush=True)
    if not arguments.no_scheduler:
        real = time_scheduler(items)
        print(f"  kube-scheduler {real.describe(pods)}", flush=True)
    if real and ours:
        print(f"  ratio          {real.wall / ours.wall:.1f}x by wall time, {real.cpu / ours.cpu:.1f}x by CPU time")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stowctl", type=Stowctl, metavar="PATH", help="also time this program")
    parser.add_argument("--workload", choices=WORKLOADS, action="append", help="default: all")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of nodes and pods")
    parser.add_argument("--out", type=Path, metavar="DIR", help="keep the workload files here")
    parser.add_argument("--no-scheduler", action="store_true", help="leave the real scheduler out")


def run(arguments: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory(prefix="throughput-") as scratch:
        directory = arguments.out or Path(scratch)
        directory.mkdir(parents=True, exist_ok=True)
        try:
            for name in arguments.workload or WORKLOADS:
                measure(name, directory, arguments)
        except EngineError as error:
            print(f"stowctl failed: {error}")
            return 1
    return 0
