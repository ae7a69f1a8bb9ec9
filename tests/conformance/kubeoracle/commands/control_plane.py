"""Runs a local control plane with no kubelets, prints the path of its kubeconfig, and waits to be interrupted."""

import argparse
import signal
from contextlib import ExitStack, suppress

from .. import minor_of
from ..control_plane import WORKLOAD_CONTROLLERS, control_plane
from ..programs import RELEASES, kubernetes
from ..scheduler import SCORES, Scheduler


def add_arguments(parser: argparse.ArgumentParser) -> None:
    versions = [f"1.{minor}" for minor in RELEASES]
    parser.add_argument("--version", choices=versions, default=versions[-1])
    parser.add_argument("--gate", action="append", default=[], help="one to switch on")
    parser.add_argument("--no-scheduler", action="store_true")
    parser.add_argument("--no-controllers", action="store_true", help="pods then need a ServiceAccount made by hand")


def run(arguments: argparse.Namespace) -> int:
    gates = dict.fromkeys(arguments.gate, True)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        plane = stack.enter_context(control_plane(kubernetes(minor_of(arguments.version)), gates))
        if not arguments.no_controllers:
            stack.enter_context(plane.start_controllers(WORKLOAD_CONTROLLERS))
            plane.wait_for_service_account("default")
        if not arguments.no_scheduler:
            stack.enter_context(Scheduler(plane, gates, verbosity=SCORES)).wait_until_synced()
        print(plane.kubeconfig, flush=True)
        signal.pause()
    return 0
