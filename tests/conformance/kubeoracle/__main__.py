"""The command line."""

import argparse
import signal
import sys

from . import OracleError
from .commands import compare, control_plane, live_fixes, live_import, record, replay, snapshot, throughput


def main() -> int:
    parser = argparse.ArgumentParser(prog="oracle", description="Measures Stowage against the real components.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (replay, compare, record, throughput, snapshot, live_import, live_fixes, control_plane):
        name = module.__name__.rpartition(".")[2].replace("_", "-")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    arguments = parser.parse_args()
    # As exceptions, these signals unwind the `with` blocks that stop the child processes.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    try:
        return int(arguments.run(arguments))
    except KeyboardInterrupt:
        return 130
    except OracleError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
