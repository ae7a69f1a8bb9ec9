"""Runs a local control plane with no kubelets, prints the path of its kubeconfig, and waits to be interrupted."""

import argparse
import signal
from contextlib import ExitStack, suppress

from .. import gates
from ..control_plane import WORKLOAD_CONTROLLERS, control_plane
from ..scheduler import Scheduler


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-scheduler", action="store_true")
    parser.add_argument("--no-controllers", action="store_true", help="pods then need a ServiceAccount made by hand")


def run(arguments: argparse.Namespace) -> int:
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        plane = stack.enter_context(control_plane())
        if not arguments.no_controllers:
            stack.enter_context(plane.start_controllers(WORKLOAD_CONTROLLERS))
            plane.wait_for_service_account("default")
        if not arguments.no_scheduler:
            stack.enter_context(Scheduler(plane, gates.ALL_ON, config=None, trace=True)).wait_until_synced()
        print(plane.kubeconfig, flush=True)
        signal.pause()
    return 0
