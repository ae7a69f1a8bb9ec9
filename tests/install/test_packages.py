#!/usr/bin/env python3
"""Makes the packages from the build in $BUILD, unpacks them elsewhere, and uses them with the checkout hidden."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ.get("BUILD", "build/release")).resolve()
CHECKOUT = Path(__file__).resolve().parents[2]
SYSTEM_PLUGINS = list(Path("/usr/lib").glob("*/qt6/plugins"))


def output_of(*command: str | Path) -> str:
    run = subprocess.run(command, cwd="/", capture_output=True, text=True, timeout=600, check=False)
    if run.returncode != 0:
        raise AssertionError(f"{command}: {run.stdout}{run.stderr}")
    return run.stdout


def without(folders: list[Path], *command: str | Path) -> str:
    """Runs it where those folders are empty, and as a user who is not root."""
    is_root = os.geteuid() == 0
    enter = ["unshare", "--mount"] + ([] if is_root else ["--map-root-user"])
    if subprocess.run([*enter, "mount", "-t", "tmpfs", "none", "/mnt"], check=False).returncode != 0:
        raise unittest.SkipTest("this system allows no mount namespace, so the checkout cannot be hidden")
    hide = 'while [ "$1" != -- ]; do [ ! -d "$1" ] || mount -t tmpfs none "$1" || exit; shift; done; shift; exec "$@"'
    plain_user = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] if is_root else []
    alone = ["env", "-i", "PATH=/usr/bin:/bin", "LANG=C.UTF-8"]
    return output_of(*enter, "sh", "-c", hide, "sh", *folders, "--", *plain_user, *alone, *command)


class Packages(unittest.TestCase):
    folder: Path
    usr: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.folder.chmod(0o777)
        output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", cls.folder)
        for package in cls.folder.glob("*.deb"):
            output_of("dpkg-deb", "--extract", package, cls.folder / "root")
        cls.usr = cls.folder / "root/usr"

    def does_the_main_job(self, prefix: Path, hidden: list[Path]) -> None:
        tour, picture = prefix / "share/stowage/samples/tour.yaml", self.folder / f"{self.id()}.png"
        report = json.loads(without(hidden, prefix / "bin/kubectl-stowage", "simulate", "-f", tour, "-o", "json"))
        self.assertEqual(report["summary"]["gpus"], 240)
        lesson = min((prefix / "share/stowage/lessons").iterdir())
        without(hidden, prefix / "bin/stowctl", "check", "-f", lesson)
        without(hidden, prefix / "bin/stowage", "--screenshot", picture)
        self.assertGreater(picture.stat().st_size, 50_000)

    def test_the_debian_packages_work_without_the_checkout(self) -> None:
        self.assertEqual(without([CHECKOUT], "ls", CHECKOUT), "")
        self.does_the_main_job(self.usr, [BUILD, CHECKOUT])

    def test_apt_can_install_them_and_stowctl_needs_no_qt(self) -> None:
        packages = sorted(self.folder.glob("*.deb"))
        window, command_line = (output_of("dpkg-deb", "--field", package, "Depends") for package in packages)
        self.assertRegex(window, "libqt6charts6")
        self.assertRegex(command_line, "libyaml")
        self.assertNotRegex(command_line, "qt")
        output_of("apt-get", "install", "--simulate", "--no-install-recommends", *packages)

    def test_the_tarball_runs_from_anywhere_on_its_own_libraries(self) -> None:
        prefix = self.folder / "moved here"
        prefix.mkdir()
        output_of("tar", "-xf", next(self.folder.glob("*.tar.gz")), "--strip-components=1", "-C", prefix)
        linked = re.findall(
            r"lib(?:Qt6|yaml|simdjson|re2|archive|tbb|utf8proc|boost)\S* => (.*) \(",
            output_of("ldd", prefix / "bin/stowage"),
        )
        self.assertTrue(linked and all(path.startswith(str(prefix)) for path in linked), linked)
        self.does_the_main_job(prefix, [BUILD, CHECKOUT, *SYSTEM_PLUGINS])

    def test_cmake_installs_what_the_debian_packages_hold(self) -> None:
        prefix = self.folder / "prefix"
        output_of("cmake", "--install", BUILD, "--prefix", prefix)
        installed, packed = ({path.relative_to(top) for path in top.rglob("*")} for top in (prefix, self.usr))
        self.assertEqual(installed, packed)

    def test_the_desktop_entry_is_valid(self) -> None:
        self.assertEqual(output_of("desktop-file-validate", self.usr / "share/applications/stowage.desktop"), "")

    def test_the_manual_page_and_the_completions_of_the_window_name_every_option(self) -> None:
        options = set(
            re.findall(r"^ +(?:-h, )?(--[a-z-]+)", output_of(self.usr / "bin/stowage", "--help"), re.MULTILINE)
        )
        self.assertIn("--screenshot", options)
        for path in ("share/man/man1/stowage.1.gz", "share/bash-completion/completions/stowage"):
            text = output_of("zcat", "--force", self.usr / path).replace("\\-", "-")
            self.assertEqual({option for option in options if option not in text}, set(), path)

    def test_bash_completes_commands_flags_and_values(self) -> None:
        script = (
            'source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); '
            '_stowctl "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"'
        )
        completions = self.usr / "share/bash-completion/completions/stowctl"
        for typed, wanted in {"sim": "simulate", "simulate --unt": "--until", "simulate -o j": "json"}.items():
            self.assertEqual(output_of("bash", "-c", script, completions, "stowctl", *typed.split()).strip(), wanted)


if __name__ == "__main__":
    unittest.main()
