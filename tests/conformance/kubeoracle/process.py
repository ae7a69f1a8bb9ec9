"""Finding, starting and stopping the programs of a control plane."""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

from . import OracleError

LOOPBACK = "127.0.0.1"
T = TypeVar("T")


def find_binary(name: str) -> str:
    """Looks in $KUBE_BIN, then on PATH."""
    found = shutil.which(name, path=os.environ.get("KUBE_BIN", "")) or shutil.which(name)
    if not found:
        raise OracleError(f"{name} is neither in $KUBE_BIN nor on PATH")
    return found


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        servers = [stack.enter_context(socket.create_server((LOOPBACK, 0))) for _ in range(count)]
        ports = [server.getsockname()[1] for server in servers]
    return ports


def wait_for(what: str, poll: Callable[[], T | None], timeout: float = 30, interval: float = 0.003) -> T:
    """Calls `poll` until it gives something true, and returns that."""
    deadline = time.monotonic() + timeout
    while not (result := poll()):
        if time.monotonic() > deadline:
            raise OracleError(f"timed out waiting for {what}")
        time.sleep(interval)
    return result


class Process:
    """A child that writes to a log file and ends with its `with` block."""

    def __init__(self, name: str, arguments: Sequence[str], log: Path) -> None:
        self.name = name
        self.log = log
        with log.open("wb") as output:
            self._child = subprocess.Popen(
                [find_binary(name), *arguments], stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )

    def __enter__(self: T) -> T:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        # All of its data is thrown away, so a graceful shutdown would only cost time.
        self._child.kill()
        self._child.wait()

    def check_alive(self) -> None:
        if self._child.poll() is not None:
            raise OracleError(f"{self.name} has exited:\n{self.log.read_text(errors='replace')[-2000:]}")

    def cpu_seconds(self) -> float:
        """User plus system time so far, over all threads (Linux only)."""
        fields = Path(f"/proc/{self._child.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
