#!/usr/bin/env python3
"""Hold `stowctl explain` to the acceptance cases: explain.py [--stowctl PATH] [--all] CASE_OR_FOLDER...

Whatever waits at the end of a case must be given the cause that `stowctl simulate` reports. Every fix is then run, as
`-f case -f fix` with the case's flags, and the work must be seen to run. What has no fix must be listed in
no-fix.txt, with the reason, and all that is listed there must have none.
"""
import argparse
import json
import shlex
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from run import cases_in, directives

Json = dict[str, Any]
NO_FIX = Path(__file__).parent / "no-fix.txt"
MOST_ASKED_IN_A_CASE = 2


@dataclass
class Tally:
    cases: int = 0
    fixed_cases: int = 0
    fixes: int = 0
    faults: list[str] = field(default_factory=list)


def stowctl_json(command: list[str], stdin: str = "") -> Json:
    done = subprocess.run([*command, "-o", "json"], input=stdin, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"{shlex.join(command)}: status {done.returncode}: {done.stderr.strip()[:300]}")
    answer: Json = json.loads(done.stdout)
    return answer


def waiting_in(report: Json) -> list[Json]:
    """Workloads and bare pods, with the first that waits for each reason ahead of the rest."""
    found = [each for each in report["workloads"] if each["state"] == "Waiting"]
    for pod in report["pods"]:
        if not pod["owner"] and not pod["terminating"] and (pod["phase"] == "Pending" or pod["stuck"]):
            found.append({**pod, "apiVersion": "v1", "kind": "Pod"})
    firsts = {each["message"]: each for each in reversed(found)}
    return sorted(found, key=lambda each: firsts[each["message"]] is not each)


def runs(report: Json, subject: Json) -> bool:
    def is_it(each: Json) -> bool:
        return bool(each["namespace"] == subject["namespace"] and each["name"] == subject["name"])

    if subject["kind"] == "Pod":
        pods = [pod for pod in report["pods"] if is_it(pod)]
        return bool(pods) and pods[-1]["phase"] in ("Running", "Succeeded") and not pods[-1]["stuck"]
    same = [each for each in report["workloads"] if is_it(each) and each["apiVersion"] == subject["apiVersion"]]
    same = [each for each in same if each["kind"] == subject["kind"]]
    return bool(same) and same[-1]["state"] in ("Running", "Succeeded") and same[-1]["startedAt"] is not None


def reference_to(subject: Json) -> str:
    group = subject["apiVersion"].rpartition("/")[0]
    return f"{subject['kind']}{'.' if group else ''}{group}/{subject['name']}"


def listed_without_fix() -> set[str]:
    return {line.split()[0] for line in NO_FIX.read_text().splitlines() if line and not line.startswith("#")}


def check_subject(stowctl: str, flags: list[str], subject: Json, tally: Tally, verbose: bool) -> bool:
    """Whether it has a fix."""
    name = reference_to(subject)
    answer = stowctl_json([stowctl, "explain", name, "-n", subject["namespace"], *flags])
    title = f"{Path(flags[1]).parent.name}/{Path(flags[1]).name}: {name}"
    if not answer["waits"] or len(answer["summary"].split()) < 3:
        tally.faults.append(f"{title}: no cause is named: {answer['summary']}")
    if answer["waitingOn"] != subject.get("waitingOn", answer["waitingOn"]):
        tally.faults.append(f"{title}: waits on {subject['waitingOn']}, not {answer['waitingOn']}")
    if verbose or not answer["fixes"]:
        print(f"{title}: {'' if answer['fixes'] else 'NO FIX: '}{answer['summary']} [{answer['reruns']}]")
    for fix in answer["fixes"]:
        tally.fixes += 1
        if verbose:
            print(f"    {fix['description']} [{fix['startsAt']} s, disturbs {len(fix['disturbs'])}]")
        manifest = json.dumps({"apiVersion": "v1", "kind": "List", "items": fix["objects"]})
        if not runs(stowctl_json([stowctl, "simulate", *flags, "-f", "-"], manifest), subject):
            tally.faults.append(f"{title}: it does not run after: {fix['description']}")
    return bool(answer["fixes"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--stowctl", default="build/release/bin/stowctl")
    parser.add_argument("--all", action="store_true", help="ask about all that waits, not only two in each case")
    parser.add_argument("--verbose", action="store_true", help="print every cause and fix")
    parser.add_argument("paths", nargs="+", type=Path)
    args = parser.parse_args()
    tally = Tally()
    listed = listed_without_fix()
    for case in cases_in(args.paths):
        text = case.read_text(encoding="utf-8-sig")
        if directives(text, "refuse"):
            continue
        flags = ["-f", str(case), *shlex.split(" ".join(directives(text, "args")))]
        subjects = waiting_in(stowctl_json([args.stowctl, "simulate", *flags]))
        asked = subjects if args.all else subjects[:MOST_ASKED_IN_A_CASE]
        fixed = [check_subject(args.stowctl, flags, subject, tally, args.verbose) for subject in asked]
        tally.cases += bool(fixed)
        tally.fixed_cases += bool(fixed) and all(fixed)
        if all(fixed) == ((name := f"{case.parent.name}/{case.name}") in listed):
            tally.faults.append(
                f"{name}: {'take it out of' if all(fixed) else 'it has no fix, and is not in'} {NO_FIX.name}"
            )
    print(*tally.faults, sep="\n")
    print(f"{tally.fixed_cases} of {tally.cases} cases that end with work waiting have fixes; {tally.fixes} were rerun")
    return 0 if tally.cases and not tally.faults else 1


if __name__ == "__main__":
    sys.exit(main())
