"""Runs clang-tidy on every core, a folder at a time, skipping those that have passed before as they are now.

Nearly all of its time goes on the libraries' headers, so a folder's sources are joined into one text. They are not
included one by one, since some checks look only at the main file.
"""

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
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "stowage" / "clang-tidy"
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)
USING = re.compile(r"^ *(using [\w:]+::(\w+);)", re.MULTILINE)
# Set by stowage_join_by_folder, in the lint preset.
JOINED = "-DSTOWAGE_JOINED"
MOC_OUTPUT = re.compile(r"\w+\.moc|moc_\w+\.cpp")
# The compile commands are gcc's, and name warnings that clang does not have.
EXTRA_FLAGS = ["-Wno-unknown-warning-option"]


@dataclass(frozen=True)
class Unit:
    """One run of clang-tidy."""

    paths: list[Path]
    flags: list[str]
    inputs: set[Path]
    """The files themselves and the project's headers that they include, directly or not."""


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


def flags_of(path: Path, known: dict[Path, list[str]]) -> list[str]:
    """A file that the build does not compile borrows the flags of the nearest one that it does."""
    return known.get(path) or known[max(known, key=lambda other: len(Path(os.path.commonpath([path, other])).parts))]


def make_unit(paths: list[Path], flags: list[str]) -> Unit:
    return Unit(paths, flags, {found for path in paths for found in inputs_of(path, flags)})


def plan(files: list[Path], known: dict[Path, list[str]]) -> list[Unit]:
    """Joins what the build would. A header that none of the sources given includes is checked by itself."""
    groups: dict[tuple[Path, tuple[str, ...]], list[Path]] = defaultdict(list)
    for path in files:
        if path.suffix == ".cpp":
            flags = flags_of(path, known)
            groups[path.parent if JOINED in flags else path, tuple(flags)].append(path)
    units = [make_unit(paths, list(flags)) for (_, flags), paths in groups.items()]
    covered = {path for unit in units for path in unit.inputs}
    units += [make_unit([path], [*flags_of(path, known), "-xc++-header"]) for path in files if path not in covered]
    return sorted(units, key=lambda unit: -sum(path.stat().st_size for path in unit.paths))


def stamp(unit: Unit, version: str) -> Path:
    """The file whose presence says that the unit passed. Its name is the same in every checkout."""
    files = sorted(unit.inputs | {ROOT / ".clang-tidy", Path(__file__).resolve()})
    contents = [(str(path), hashlib.sha256(path.read_bytes()).hexdigest()) for path in files]
    paths = [str(path) for path in unit.paths]
    key = json.dumps([version, paths, unit.flags, contents], ensure_ascii=False).replace(str(ROOT), "")
    return CACHE / hashlib.sha256(key.encode()).hexdigest()


def unused_usings(path: Path) -> list[str]:
    """In a joined text, clang-tidy takes a use in any file for a use of every file's declaration."""
    text = path.read_text()
    return [
        f"{path}: error: '{declaration}' is unused [misc-unused-using-decls]\n"
        for declaration, name in USING.findall(text)
        if not re.search(rf"(?<![\w:]){name}\b", text) and not declaration.endswith(f"{name}::{name};")
    ]


def run_joined(unit: Unit, scratch: Path) -> tuple[int, str]:
    """Gives clang-tidy's exit status, and its findings at their places in the real files."""
    joined = scratch / unit.paths[0].name
    lines = [(path, number, text) for path in unit.paths for number, text in enumerate(path.read_text().split("\n"), 1)]
    joined.write_text("\n".join(text for _, _, text in lines))
    # moc writes these during the build, which lint does not wait for.
    for name in filter(MOC_OUTPUT.fullmatch, included_names(joined)):
        (scratch / name).touch()
    entry = {"directory": str(ROOT), "file": str(joined), "arguments": ["c++", *unit.flags, "-c", str(joined)]}
    (scratch / "compile_commands.json").write_text(json.dumps([entry]))
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", "-p", str(scratch), str(joined)]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)

    def real_place(match: re.Match[str]) -> str:
        path, number, _ = lines[int(match[1]) - 1]
        return f"{path}:{number}:"

    return result.returncode, re.sub(rf"{re.escape(str(joined))}:(\d+):", real_place, result.stdout + result.stderr)


def check(unit: Unit, version: str) -> str:
    """Gives the findings, if there are any."""
    before = stamp(unit, version)
    with tempfile.TemporaryDirectory() as scratch:
        status, output = run_joined(unit, Path(scratch))
    findings = "".join(finding for path in unit.paths for finding in unused_usings(path))
    if status != 0:
        findings += f"{output}{unit.paths[0].parent}: clang-tidy's exit status is {status}"
    if not findings and stamp(unit, version) == before:  # else it was edited meanwhile
        before.touch()
    return findings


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
