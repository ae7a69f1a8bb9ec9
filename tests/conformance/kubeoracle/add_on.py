"""A component that is no part of Kubernetes, and what it takes to install one."""

import base64
import copy
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import yaml

from . import Json, OracleError, objects
from .component import Setup
from .control_plane import ControlPlane
from .process import LOOPBACK, Process, wait_for

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@cache
def _documents(folder: Path) -> list[Json]:
    return [each for path in sorted(folder.glob("*.yaml")) for each in yaml.load_all(path.read_text(), _LOADER) if each]


def encoded(path: Path) -> str:
    return base64.b64encode(path.read_bytes()).decode()


def webhook_at(port: int, path: str, certificate: Path) -> Json:
    """A `clientConfig`."""
    return {"url": f"https://{LOOPBACK}:{port}{path}", "caBundle": encoded(certificate)}


class AddOn:
    name: str
    watched: tuple[tuple[str, str], ...] = ()
    """The API versions and kinds that a play has to see."""

    def start(self, plane: ControlPlane, setup: Setup) -> Iterator[Process]:
        """Installs it. Gives each program that outlives a play as soon as it runs, so that the caller can end it."""
        self.define(plane, self.manifests(plane, "CustomResourceDefinition"))
        yield from ()

    def program(self, plane: ControlPlane, name: str) -> str:
        path = plane.programs.add_ons[self.name] / name
        if not path.is_file():
            raise OracleError(f"there is no program {path}")
        return str(path)

    def manifests(self, plane: ControlPlane, kind: str) -> list[Json]:
        """Those of its release whose kind ends so."""
        folder = plane.programs.add_ons[self.name]
        if found := [copy.deepcopy(obj) for obj in _documents(folder) if obj["kind"].endswith(kind)]:
            return found
        raise OracleError(f"no YAML file in {folder} has a {kind}")

    @staticmethod
    def define(plane: ControlPlane, definitions: list[Json]) -> None:
        for definition in definitions:
            plane.api.create(definition)

        def are_served() -> bool:
            return all(objects.holds(plane.api.get(definition), "Established") for definition in definitions)

        wait_for("the custom kinds", are_served, timeout=120, interval=0.5)
