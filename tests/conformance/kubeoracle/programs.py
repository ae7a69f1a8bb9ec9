"""The real programs of one release: built from Go modules into a cache, or found where they are installed."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from . import OracleError, minor_of

KAI = "v0.19.0"
KARPENTER = "v1.14.1"
RELEASES = {34: "v1.34.3", 35: "v1.35.4", 36: "v1.36.3", 37: "v1.37.2"}
_SOURCES = Path(__file__).parents[1] / "go"
_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "stowage-conformance"


def find_binary(name: str) -> str:
    """Looks in $KUBE_BIN, then on PATH."""
    found = shutil.which(name, path=os.environ.get("KUBE_BIN", "")) or shutil.which(name)
    if not found:
        raise OracleError(f"{name} is neither in $KUBE_BIN nor on PATH")
    return found


@cache
def _output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@dataclass(frozen=True)
class Programs:
    folder: Path | None = None
    """None for those that are installed."""
    add_ons: Mapping[str, Path] = field(default_factory=dict)
    """By component, a folder that is named for its version, with its programs and the manifests that install it."""

    def path(self, name: str) -> str:
        return str(self.folder / name) if self.folder else find_binary(name)

    @property
    def version(self) -> str:
        return _output(self.path("kube-apiserver"), "--version").split()[-1]

    @property
    def minor(self) -> int:
        return minor_of(self.version)

    def help(self, name: str) -> str:
        return _output(self.path(name), "--help")

    def default_of(self, name: str, flag: str) -> float:
        """A number, or a duration in seconds, as the program's own help states it."""
        stated = re.search(rf"--{flag} .*?\(default (?:(\d+)m)?([\d.]+)s?\)", self.help(name), re.DOTALL)
        if not stated:
            raise OracleError(f"{name} states no default for --{flag}")
        return 60 * int(stated[1] or 0) + float(stated[2])


def _go(module: Path, *arguments: str) -> str:
    environment = {**os.environ, "CGO_ENABLED": "0", "GOFLAGS": "-mod=mod -buildvcs=false"}
    run = subprocess.run([find_binary("go"), *arguments], cwd=module, env=environment, capture_output=True, text=True)
    if run.returncode != 0:
        raise OracleError(f"go {' '.join(arguments[:2])} failed:\n{run.stderr[-2000:]}")
    return run.stdout


def kubernetes(minor: int) -> Programs:
    """Builds and vets them the first time."""
    version = RELEASES[minor]
    home = _CACHE / f"kubernetes-{version[1:]}"
    if (home / "bin").exists():
        return Programs(home / "bin")
    print(f"building Kubernetes {version} into {home}; this takes up to 14 CPU minutes", file=sys.stderr)
    module = home / "module"
    shutil.rmtree(module, ignore_errors=True)
    shutil.copytree(_SOURCES / "kubernetes", module)
    _go(module, "mod", "init", "stowage.invalid/kubernetes")
    # Its own go.mod takes each staging module from a folder, which a dependent cannot follow.
    upstream = _go(module, "list", "-m", "-f", "{{.GoMod}}", f"k8s.io/kubernetes@{version}").strip()
    replaced = json.loads(_go(module, "mod", "edit", "-json", upstream))["Replace"]
    staged = [entry["Old"]["Path"] for entry in replaced if entry["New"]["Path"].startswith("./staging")]
    releases = [f"-replace={path}={path}@v0{version[2:]}" for path in staged]
    _go(module, "mod", "edit", f"-require=k8s.io/kubernetes@{version}", *releases)
    stamps = {"gitVersion": version, "gitMajor": 1, "gitMinor": minor}
    linking = " ".join(f"-X k8s.io/component-base/version.{name}={value}" for name, value in stamps.items())
    _go(module, "build", "-gcflags=all=-dwarf=false", f"-ldflags=-s -w {linking}", "-o", f"{module}/bin/", "./...")
    _go(module, "vet", "-gcflags=all=-dwarf=false", "./...")
    return Programs((module / "bin").rename(home / "bin"))


def _add_on(
    name: str, path: str, version: str, packages: Mapping[str, str], definitions: str, held: Sequence[str] = ()
) -> Path:
    """A folder with a module's programs, by name, and its CRDs. Builds them the first time."""
    home = _CACHE / name
    if not (home / version).exists():
        print(f"building {path} {version} into {home}; this takes up to 8 CPU minutes", file=sys.stderr)
        module = home / "module"
        shutil.rmtree(module, ignore_errors=True)
        (module / "bin").mkdir(parents=True)
        _go(module, "mod", "init", f"stowage.invalid/{name}")
        replacements = [f"-replace={release.partition('@')[0]}={release}" for release in held]
        _go(module, "mod", "edit", f"-require={path}@{version}", *replacements)
        for program, package in packages.items():
            flags = ["-gcflags=all=-dwarf=false", "-ldflags=-s -w"]
            _go(module, "build", *flags, "-o", f"bin/{program}", f"{path}/{package}")
        for definition in Path(_go(module, "list", "-m", "-f", "{{.Dir}}", path).strip()).glob(definitions):
            shutil.copyfile(definition, module / "bin" / definition.name)
        (module / "bin").rename(home / version)
    return home / version


def karpenter() -> Path:
    """With its `kwok` provider."""
    return _add_on("karpenter", "sigs.k8s.io/karpenter", KARPENTER, {"karpenter": "kwok"}, "*/apis/crds/karp*")


def kai() -> Path:
    packages = {name: f"cmd/{name}" for name in ("scheduler", "podgrouper", "binder")}
    # Its own go.mod holds these two back, and a dependent has to do so itself.
    held = ("k8s.io/api@v0.35.4", "k8s.io/apimachinery@v0.35.4")
    return _add_on("kai", "github.com/kai-scheduler/KAI-scheduler", KAI, packages, "deployments/*/crds/*.yaml", held)


BUILT = {"kai": kai, "karpenter": karpenter}
"""The add-ons that need no path."""
