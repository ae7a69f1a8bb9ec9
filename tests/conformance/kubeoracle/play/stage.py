"""A control plane with its scheduler and controllers, which holds one scenario at a time."""

import itertools
import queue
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from .. import Json, objects
from ..add_on import AddOn
from ..api import Api
from ..component import Setup
from ..control_plane import ControlPlane, control_plane
from ..process import Process
from ..programs import Programs
from ..scheduler import CYCLES, Scheduler

PACE = 10
"""How much faster than real time a paced stage runs."""
BACK_OFF = 1
"""`podMaxBackoffSeconds`, whose default is 10."""
PROBE = "probe"
"""The namespace and the PriorityClass of the pods that show that the scheduler has caught up."""

_WATCHED = "Pod Job Deployment ReplicaSet StatefulSet DaemonSet ResourceClaim PodDisruptionBudget ResourceQuota Node"
_SERVER_TIMERS = ("default-not-ready-toleration-seconds", "default-unreachable-toleration-seconds")
_MANAGER_TIMERS = ("node-monitor-period", "node-monitor-grace-period", "node-startup-grace-period")
_MANAGER_RATES = ("node-eviction-rate", "secondary-node-eviction-rate")


@dataclass
class Stage:
    plane: ControlPlane
    scheduler: Scheduler
    manager: Process
    start_manager: Callable[[], Process]
    add_ons: list[Process]
    events: "queue.Queue[Json]" = field(default_factory=queue.Queue)
    serial: Iterator[int] = field(default_factory=itertools.count)

    def check_alive(self) -> None:
        for process in (self.scheduler, self.manager, *self.add_ons):
            process.check_alive()

    def restart_manager(self) -> None:
        self.manager.stop()
        self.manager = self.start_manager()


def make_namespace(api: Api, name: str, labels: dict[str, str] | None = None) -> None:
    api.apply(objects.new("Namespace", name, labels=labels))
    api.apply(objects.new("ServiceAccount", "default", name))


def _paced_flags(programs: Programs) -> tuple[list[str], list[str]]:
    """The release's own defaults, at the pace."""
    server = [f"--{flag}={programs.default_of('kube-apiserver', flag) / PACE:.0f}" for flag in _SERVER_TIMERS]
    manager = [f"--{flag}={programs.default_of('kube-controller-manager', flag) / PACE}s" for flag in _MANAGER_TIMERS]
    rates = [f"--{flag}={programs.default_of('kube-controller-manager', flag) * PACE}" for flag in _MANAGER_RATES]
    return server, manager + rates


@contextmanager
def running_stage(
    programs: Programs, setup: Setup, controllers: Sequence[str], add_ons: Sequence[AddOn] = ()
) -> Iterator[Stage]:
    server_flags, manager_flags = _paced_flags(programs) if setup.paced else ([], [])
    has_groups = setup.gates.get("GenericWorkload") and programs.minor >= 36
    controllers = [*controllers, *["node-lifecycle"] * setup.paced, *["podgroup-protection"] * bool(has_groups)]
    config = {**(setup.scheduler_config or {}), "podMaxBackoffSeconds": BACK_OFF}
    with ExitStack() as stack:
        plane = stack.enter_context(control_plane(programs, setup.gates, server_flags))
        # The garbage collector knows at once only the kinds that were there before it.
        started = [stack.enter_context(process) for add_on in add_ons for process in add_on.start(plane, setup)]
        names = [f"{name}-controller" for name in controllers]

        def start_manager() -> Process:
            return stack.enter_context(plane.start_controllers(names, manager_flags))

        scheduler = stack.enter_context(Scheduler(plane, setup.gates, config, CYCLES))
        stage = Stage(plane, scheduler, start_manager(), start_manager, started)
        groups = ["PodGroup"] * bool(has_groups) + ["CompositePodGroup"] * setup.gates.get("CompositePodGroup", False)
        for kind in _WATCHED.split() + groups:
            plane.api.watch(kind, stage.events.put)
        for version, kind in (each for add_on in add_ons for each in add_on.watched):
            plane.api.watch(kind, stage.events.put, version)
        make_namespace(plane.api, PROBE)
        plane.api.create(objects.new("PriorityClass", PROBE, value=-1_000_000, preemptionPolicy="Never"))
        stage.scheduler.wait_until_synced()
        yield stage
