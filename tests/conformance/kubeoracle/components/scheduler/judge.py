"""Holds Stowage's report on a probe against the recorded outcome."""

from ... import Json, objects
from ...component import Check, equal
from ...recording import Recording, Trial
from ...stowctl import Refusal, Stowctl, pods_by_key
from .outcome import BOUND, REFUSED, Outcome


def judge(stowctl: Stowctl, recording: Recording, trial: Trial) -> list[Check]:
    real, key = Outcome(**trial.runs[0]), objects.key(trial.manifests[-1])
    try:
        report = stowctl.simulate([*recording.manifests, *trial.manifests], recording.minor, recording.gates)
    except Refusal as refusal:
        return [Check("verdict", key, f"{real.verdict} {real.message}", str(refusal), real.verdict == REFUSED)]
    pods = pods_by_key(report)
    pod = pods.get(key, {})
    checks = [equal("verdict", key, real.verdict, _verdict(pod))]
    if real.verdict != BOUND:
        return [*checks, equal("message", key, real.message, pod.get("message"), is_message=True)]
    scores = {node: real.scores.get(node) for node in [*real.best_nodes, pod.get("node", "")]}
    checks.append(
        Check("node", key, f"{real.best_nodes} of {scores}", pod.get("node"), pod.get("node") in real.best_nodes)
    )
    if real.devices_deterministic:
        wanted = real.devices.get(pod.get("node") or "", real.devices[real.best_nodes[0]])
        checks.append(equal("devices", key, _described(wanted), _described(pod.get("devices") or [])))
    if real.victims:
        victims = sorted(name for name, other in pods.items() if other["reason"] == "Preempted")
        events = [event for event in report["events"] if f"{event['namespace']}/{event['name']}" == key]
        said = next((event["message"] for event in events if event["type"] == "PodUnschedulable"), None)
        checks += [equal("victims", key, real.victims, victims), equal("message", key, real.message, said, True)]
    return checks


def _verdict(pod: Json) -> object:
    if pod.get("phase") == "Running":
        return BOUND
    return pod.get("reason") if pod.get("phase") == "Pending" else pod.get("phase", "not in the report")


def _described(devices: list[Json]) -> list[str]:
    """Claim names are left out, as those made from a template are random."""
    return sorted(f"{d['request']}={d['driver']}/{d['pool']}/{d['device']}" for d in devices)
