"""Lets an unmodified scheduler run one cycle at a time. It listens on the loopback address only.

It logs a line before each cycle and one after. Its log is a pipe that holds a single line, so while the last line of
one cycle lies unread, it cannot begin the next. Its informers keep running meanwhile.
"""

import ctypes
import fcntl
import json
import os
import select
import subprocess
from collections import deque

from ... import Json, OracleError
from ...control_plane import ControlPlane
from ...process import LOOPBACK
from .installation import UNLIMITED, KaiAddOn, scheduler_kubeconfig

_PAGE = 4096
_PATIENCE = 120
_LIBC = ctypes.CDLL(None)


def _configuration(shard: Json) -> Json:
    """What the operator makes of a SchedulingShard's `spec`."""
    if unknown := shard.keys() - {"placementStrategy"}:
        raise OracleError(f"a SchedulingShard's {', '.join(sorted(unknown))} cannot be played")
    strategy = {"gpu": "binpack", "cpu": "binpack", **shard.get("placementStrategy", {})}
    packs = strategy["gpu"] == "binpack"
    names = [
        *("predicates", "proportion", "priority", "nodeavailability", "resourcetype", "podaffinity", "elastic"),
        *("kubeflow", "ray", "subgrouporder", "taskorder", "nominatednode", "dynamicresources", "minruntime"),
        *("topology", "snapshot", "sg-nodelocalgreedy", "sg-multinodegang"),
        *(("gpupack", "nodeplacement", "gpusharingorder") if packs else ("gpuspread", "nodeplacement")),
        "backgroundpods",
    ]
    plugins = [{"name": name, "arguments": strategy if name == "nodeplacement" else {}} for name in names]
    consolidation = [] if "spread" in strategy.values() else ["consolidation"]
    actions = ["allocate", *consolidation, "reclaim", "preempt", "stalegangeviction"]
    return {"actions": ", ".join(actions), "tiers": [{"plugins": plugins}]}


class SteppedScheduler:
    def __init__(self, plane: ControlPlane, shard: Json) -> None:
        config = plane.directory / "kai.json"
        config.write_text(json.dumps(_configuration(shard)))
        flags = [f"--scheduler-conf={config}", f"--listen-address={LOOPBACK}:0", "--plugin-server-port=0", *UNLIMITED]
        flags += ["--gpu-sharing-mode=NonMemoryEnforced", "--update-pod-eviction-condition=true"]
        flags += ["--schedule-period=1ms", "--v=1"]
        self._log: deque[str] = deque(maxlen=10)
        self._holds = False
        self._copy_out, self._copy_in = os.pipe()
        self._lines, writer = os.pipe2(os.O_DIRECT | os.O_CLOEXEC)
        fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, _PAGE)
        self._child = subprocess.Popen(
            [KaiAddOn().program(plane, "scheduler"), *flags],
            env={"KUBECONFIG": str(scheduler_kubeconfig(plane)), "GOGC": "400"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=writer,
        )
        os.close(writer)

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        for descriptor in (self._lines, self._copy_out, self._copy_in):
            os.close(descriptor)

    def cycle(self) -> None:
        """Returns when one more has ended. Its evictions and messages may still be on their way."""
        if self._holds:
            os.read(self._lines, _PAGE)
        while "End scheduling" not in (line := self._peek()):
            self._log.append(line)
            os.read(self._lines, _PAGE)
        self._holds = True

    def _peek(self) -> str:
        is_ready = select.select([self._lines], [], [], _PATIENCE)[0]
        if not is_ready or _LIBC.tee(self._lines, self._copy_in, _PAGE, 0) <= 0:
            raise OracleError(f"the scheduler has stopped:\n{''.join(self._log)[-2000:]}")
        return os.read(self._copy_out, _PAGE).decode(errors="replace")
