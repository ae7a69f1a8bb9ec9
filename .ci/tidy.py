"""Runs clang-tidy on every core, skipping the files that have passed before as they are now."""

import argparse
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "stowage" / "clang-tidy"
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)
MOC_OUTPUT = re.compile(r"\w+\.moc|moc_\w+\.cpp")
# The compile commands are gcc's, and name warnings that clang does not have.
EXTRA_FLAGS = ["-Wno-unknown-warning-option"]


@dataclass(frozen=True)
class Unit:
    """One run of clang-tidy."""

    path: Path
    flags: list[str]
    inputs: set[Path]
    """The file itself and the project's headers that it includes, directly or not."""


@cache
def included_names(path: Path) -> list[str]:
    return INCLUDE.findall(path.read_text(errors="replace"))


@cache
def find_header(name: str, folders: tuple[Path, ...]) -> Path | None:
    return next(((folder / name).resolve() for folder in folders if (folder / name).is_file()), None)


def inputs_of(path: Path, flags: list[str]) -> set[Path]:
    """Ignores #if, so it can find too many headers but not too few."""
    folders = [Path(flag[2:]) for flag in flags if flag.startswith("-I")]
    found, queue = {path}, [path]
    while queue:
        current = queue.pop()
        for name in included_names(current):
            header = find_header(name, (current.parent, *folders))
            if header and header.is_relative_to(ROOT) and header not in found:
                found.add(header)
                queue.append(header)
    return found


def read_flags(build: Path) -> dict[Path, list[str]]:
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags[Path(entry["file"]).resolve()] = words[1 : words.index("-o")] + EXTRA_FLAGS
    return flags


def make_unit(path: Path, known: dict[Path, list[str]]) -> Unit:
    """A file that the build does not compile borrows the flags of the nearest one that it does."""
    flags = known.get(path) or known[max(known, key=lambda other: len(Path(os.path.commonpath([path, other])).parts))]
    if path.suffix != ".cpp":
        flags = [*flags, "-xc++-header"]
    return Unit(path, flags, inputs_of(path, flags))


def plan(files: list[Path], known: dict[Path, list[str]]) -> list[Unit]:
    """A header is checked through the sources that include it, or by itself if none of those given does."""
    units = [make_unit(path, known) for path in files if path.suffix == ".cpp"]
    covered = {path for unit in units for path in unit.inputs}
    return units + [make_unit(path, known) for path in files if path not in covered]


def stamp(unit: Unit, version: str) -> Path:
    """The file whose presence says that the unit passed. Its name is the same in every checkout."""
    configs = {folder / ".clang-tidy" for folder in unit.path.parents if folder.is_relative_to(ROOT)}
    files = sorted(unit.inputs | {config for config in configs if config.is_file()})
    contents = [(str(path), hashlib.sha256(path.read_bytes()).hexdigest()) for path in files]
    key = json.dumps([version, str(unit.path), unit.flags, contents], ensure_ascii=False).replace(str(ROOT), "")
    return CACHE / hashlib.sha256(key.encode()).hexdigest()


def check(unit: Unit, version: str) -> str | None:
    """Gives the findings, if there are any."""
    before = stamp(unit, version)
    with tempfile.TemporaryDirectory() as scratch:
        # moc writes these during the build, which lint does not wait for.
        for name in filter(MOC_OUTPUT.fullmatch, included_names(unit.path)):
            Path(scratch, name).touch()
        words = ["c++", *unit.flags, f"-I{scratch}", "-c", str(unit.path)]
        entry = {"directory": str(ROOT), "file": str(unit.path), "arguments": words}
        Path(scratch, "compile_commands.json").write_text(json.dumps([entry]))
        command = ["clang-tidy", "--quiet", "-p", scratch, str(unit.path)]
        result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if result.returncode != 0:
        return f"{result.stdout}{result.stderr}{unit.path}: clang-tidy's exit status is {result.returncode}"
    if stamp(unit, version) == before:  # else it was edited meanwhile
        before.touch()
    return None


def tool_version() -> str:
    output = subprocess.run(["clang-tidy", "--version"], capture_output=True, text=True, check=True).stdout
    return "".join(line for line in output.splitlines() if "version" in line)  # the rest names the host's CPU


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder with compile_commands.json")
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    if not shutil.which("clang-tidy"):
        sys.exit("clang-tidy is not on PATH")
    version = tool_version()
    units = plan([path.resolve() for path in arguments.files], read_flags(arguments.build))
    stale = [unit for unit in units if not stamp(unit, version).exists()]
    print(f"{len(stale)} to check, {len(units) - len(stale)} unchanged since they passed", flush=True)
    CACHE.mkdir(parents=True, exist_ok=True)
    failures = 0
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        for job in as_completed([pool.submit(check, unit, version) for unit in stale]):
            if findings := job.result():
                failures += 1
                print(findings, flush=True)
    finally:
        pool.shutdown(cancel_futures=True)  # so that Ctrl+C does not wait for the whole queue
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
