"""What is compared of a cluster under Volcano, without what upstream leaves to chance."""

import re
from collections import Counter, defaultdict

from ... import Json
from ...play.played import UNKNOWN, Facts, Key

_GROUP_SUFFIX = re.compile(r"-[0-9a-f]{8}(-[0-9a-f]{4,12})+$")
_OWN_MISFIT = re.compile(r"0/\d+ nodes|In hyperNode|Task ")
_SHORT = re.compile(r"(\d+) Insufficient (?:pods|nvidia.com/gpu)(?:, )?")
_QUANTITY = re.compile(r":\{\{(\d+) (0|-3)\} \{<nil>\} \S* DecimalSI\}( ?)")


def _as_written(found: re.Match[str]) -> str:
    """`resourcequota` prints Go's structs, where Stowage has `cpu=4,pods=2`."""
    millis = int(found[1]) * 10 ** (int(found[2]) + 3)
    return f"={f'{millis}m' if millis % 1000 else millis // 1000}{',' * bool(found[3])}"


def _workload_of(pod: Json) -> str:
    """Bare pods `x-0` and `x-1` count as the workload `x`."""
    return str(pod["owner"]["name"]) if pod["owner"] else re.sub(r"-\d+$", "", pod["name"])


def _is_numbered(name: str) -> bool:
    """Volcano takes pods named like `a-b-7` in order, and others of one age at random."""
    return bool(re.search(r"-.*-\d{1,3}$", name))


def _masked(text: str, pods: list[Json]) -> str:
    owners = {pod["name"]: _workload_of(pod) for pod in pods}
    misfits = Counter(_workload_of(pod) for pod in pods if _OWN_MISFIT.match(pod["message"] or ""))
    # Of several pods that found no node, any one is quoted.
    origin = re.search(r"\. Origin reason is (\S+): .*", text)
    if origin and misfits[owners.get(origin[1], "")] > 1:
        text = f"{text[: origin.start()]}. Origin reason is *"
    for pod in pods:
        if pod["owner"] and not _is_numbered(pod["name"]):
            text = text.replace(pod["name"], f"{pod['owner']['name']}-*")
    # A node that is short of both names either.
    if short := sum(map(int, _SHORT.findall(text))):
        text = f"{_SHORT.sub('', text).rstrip(', .')} ({short} short of pods or GPUs)"
    return re.sub(r"assigned to \S+,", "assigned to *,", re.sub(r"In hyperNode .*", "In hyperNode *", text))


def _not_enqueued(report: Json, group: Json) -> str:
    """The real event may have been dropped. Stowage has the words with the workload."""
    if "notEnqueued" in group:
        return _QUANTITY.sub(_as_written, group["notEnqueued"] or UNKNOWN).replace("map[", "").replace("]", "")
    name = _GROUP_SUFFIX.sub("", group["name"])
    owners = [each for each in report["workloads"] if each["waitingOn"] == "Quota" and each["name"] == name]
    return str(owners[0]["message"]) if owners else ""


def facts_of(report: Json) -> Facts:
    found: defaultdict[Key, list[object]] = defaultdict(list)
    pods = report["pods"]
    owners = {pod["name"]: _workload_of(pod) for pod in pods}
    for pod in pods:
        name = _workload_of(pod)
        if pod["phase"] != "Failed":
            found["pods", name].append("Terminating" if pod["terminating"] else pod["phase"])
        if pod["startedAt"]:
            found["place", f"starts of {name}"].append(pod["startedAt"])
        if pod["phase"] == "Running":
            found["place", f"nodes of {name}"].append(pod["node"])
            found["place", f"pods of {name}"] += [pod["name"]] * _is_numbered(pod["name"])
        if pod["phase"] == "Pending":
            found["message", name].append(f"{pod['reason']}: {_masked(pod['message'] or '', pods)}")
    for event in report["events"]:
        if event["type"] == "PodPreempted":
            found["victims", owners[event["name"]]].append(event["message"])
            found["place", f"victims in {owners[event['name']]}"] += [event["name"]] * _is_numbered(event["name"])
    facts: Facts = {}
    for group in report["podGroups"]:
        # A Job's goes by the Job's name, and one that was made for other pods by `podgroup`.
        name = _GROUP_SUFFIX.sub("", group["name"])
        found["phase", name].append(group["phase"])
        if group["phase"] not in ("Running", "Completed"):
            said = [each["message"] for each in group["conditions"] if each["type"] == "Unschedulable"]
            found["message", f"group {name}"] += [_masked(text, pods) for text in said]
        if group["phase"] == "Pending" and name not in (group["name"], "podgroup"):
            facts["message", f"queue of {name}"] = _not_enqueued(report, group)
    invalid = [each for each in report.get("workloads", []) if each["waitingOn"] == "Invalid"]
    for name in [*report.get("refusals", []), *(f"{each['kind']}/{each['name']}" for each in invalid)]:
        if name.startswith("Job/") and name[4:] not in owners.values():
            facts["admission", name] = "refused"
    return facts | {key: sorted(values, key=str) for key, values in found.items() if values}
