"""Puts the real cluster's state in the shape of stowctl's report, so that the same questions can be put to both."""

import json

from .. import Json
from ..objects import condition, holds
from .mirror import Mirror, PodLife


def real_report(mirror: Mirror, fresh: set[str], refusals: dict[str, str], prefix: str) -> Json:
    claims = {name: _devices(claim) for name, claim in mirror.objects["ResourceClaim"].items()}
    groups = [*mirror.objects["PodGroup"].values(), *mirror.objects["CompositePodGroup"].values()]
    told = [
        life for life in mirror.lives.values() if life.told_at is not None and condition(life.pod, "DisruptionTarget")
    ]
    events = [{"type": "PodEvicted", "name": life.pod["metadata"]["name"], "time": life.told_at} for life in told]
    events += [{"type": "NodeNotReady", "name": name, "time": at} for name, at in mirror.not_ready_at.items()]
    report = {
        "time": mirror.now,
        "pods": [
            _pod(life, claims) | {"stale": mirror.unit_of(life.pod) not in fresh} for life in mirror.lives.values()
        ],
        "nodes": [_node(node) for node in mirror.objects["Node"].values()],
        "podGroups": [_group(group) for group in groups],
        "claims": [{"name": name, "devices": devices} for name, devices in claims.items()],
        "events": events,
        "refusals": refusals,
    }
    plain: Json = json.loads(json.dumps(report).replace(prefix, ""))
    return plain


def _devices(claim: Json) -> list[Json]:
    return list(claim["status"].get("allocation", {}).get("devices", {}).get("results", []))


def _node(node: Json) -> Json:
    is_ready = holds(node, "Ready")
    return {"name": node["metadata"]["name"], "labels": node["metadata"].get("labels", {}), "ready": is_ready}


def _pod(life: PodLife, claims: dict[str, list[Json]]) -> Json:
    metadata, status = life.pod["metadata"], life.pod["status"]
    used = [*life.pod["spec"].get("resourceClaims", []), *status.get("resourceClaimStatuses", [])]
    used.append(status.get("extendedResourceClaimStatus", {}))
    why = condition(life.pod, "PodScheduled") if life.phase == "Pending" else {}
    if (disrupted := condition(life.pod, "DisruptionTarget")) and life.outcome:
        why = {**disrupted, "reason": "Preempted" if disrupted["reason"] == "PreemptionByScheduler" else "Evicted"}
    held = [device for each in used for device in claims.get(each.get("resourceClaimName", ""), [])]
    return {
        "name": metadata["name"],
        "labels": metadata.get("labels", {}),
        "owner": {"name": life.owner["metadata"]["name"]} if "ownerReferences" in metadata else None,
        "phase": life.phase,
        "node": life.node or None,
        "startedAt": life.started_at,
        "endedAt": life.ended_at,
        "terminating": life.told_at is not None and not life.outcome,
        "reason": why.get("reason"),
        "message": why.get("message"),
        "devices": held if life.phase == "Running" else [],
    }


def _group(group: Json) -> Json:
    conditions = group.get("status", {}).get("conditions", [])
    return {
        "name": group["metadata"]["name"],
        "conditions": [{key: each.get(key) for key in ("type", "status", "reason", "message")} for each in conditions],
    }
