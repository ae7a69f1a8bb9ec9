"""Starting and stopping the programs of a control plane."""

import os
import signal
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from . import OracleError

LOOPBACK = "127.0.0.1"
T = TypeVar("T")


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


def all_asleep() -> bool:
    """Every thread of this process and of its children, but for the caller."""
    caller = str(threading.get_native_id())
    for process in (os.getpid(), *Path(f"/proc/self/task/{caller}/children").read_text().split()):
        with suppress(OSError):
            for thread in os.listdir(f"/proc/{process}/task"):
                with open(f"/proc/{process}/task/{thread}/stat", "rb", buffering=0) as stat:
                    if thread != caller and stat.read(80).rpartition(b") ")[2][:1] in (b"R", b"D"):
                        return False
    return True


class Process:
    """A child that writes to a log file and ends with its `with` block."""

    def __init__(self, program: str, arguments: Sequence[str], log: Path, **environment: str) -> None:
        self.name = Path(program).name
        self.log = log
        with log.open("wb") as output:
            self._child = subprocess.Popen(
                [program, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=os.environ | environment,
            )

    def __enter__(self: T) -> T:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        # All of its data is thrown away, so a graceful shutdown would only cost time.
        self._child.kill()
        self._child.wait()

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._child.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._child.send_signal(signal.SIGCONT)

    def check_alive(self) -> None:
        if (status := self._child.poll()) is not None:
            raise OracleError(f"{self.name} has exited with {status}:\n{self.log_since(0)[-2000:]}")

    @property
    def pid(self) -> int:
        return self._child.pid

    def mark(self) -> int:
        """The present end of the log."""
        return self.log.stat().st_size

    def log_since(self, mark: int) -> str:
        with self.log.open("rb") as log:
            log.seek(mark)
            return log.read().decode(errors="replace")

    def cpu_seconds(self) -> float:
        """User plus system time so far, over all threads (Linux only)."""
        fields = Path(f"/proc/{self._child.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
