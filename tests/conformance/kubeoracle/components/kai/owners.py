"""Stands in for the Job and Deployment controllers, since a Job's back-off after an eviction runs to minutes."""

import copy
from dataclasses import dataclass

from ... import Json, objects
from ...api import Api
from ...play.mirror import Mirror, PodLife

_FIRST_BACK_OFF, _LONGEST_BACK_OFF = 10, 600
_HASH = "pod-template-hash"


def _reference(owner: Json) -> Json:
    identity = {key: owner["metadata"][key] for key in ("name", "uid")}
    return {"apiVersion": owner["apiVersion"], "kind": owner["kind"], **identity, "controller": True}


def make_replica_set(api: Api, deployment: Json) -> Json:
    metadata, spec = deployment["metadata"], copy.deepcopy(deployment["spec"])
    spec["selector"]["matchLabels"][_HASH] = spec["template"]["metadata"]["labels"][_HASH] = "1"
    kept = {key: spec[key] for key in ("replicas", "selector", "template")}
    labels = spec["template"]["metadata"]["labels"]
    replica_set = objects.new("ReplicaSet", f"{metadata['name']}-1", metadata["namespace"], labels, spec=kept)
    replica_set["metadata"]["ownerReferences"] = [_reference(deployment)]
    return api.create(replica_set)


@dataclass
class Owner:
    name: str
    """The Job's or the Deployment's."""
    stored: Json
    """The Job or the ReplicaSet."""
    mirror: Mirror
    made: int = 0
    remembers_since: int = 0

    @property
    def is_job(self) -> bool:
        return bool(self.stored["kind"] == "Job")

    @property
    def lives(self) -> list[PodLife]:
        return self.mirror.pods_of(self.name)

    @property
    def missing(self) -> int:
        spec, lives = self.stored["spec"], self.lives
        succeeded = sum(life.outcome == "Succeeded" for life in lives)
        wanted = min(spec["parallelism"], spec["completions"] - succeeded) if self.is_job else spec["replicas"]
        return int(max(0, wanted - sum(life.live for life in lives)))

    @property
    def retry_at(self) -> int:
        """A Job takes a deleted pod for a failed one, and backs off until one succeeds."""
        successes = [life.ended_at or 0 for life in self.lives if life.outcome == "Succeeded"]
        since = max([self.remembers_since, *successes])
        failures = [life.told_at for life in self.lives if life.told_at is not None and life.told_at >= since]
        if not self.is_job or not failures:
            return 0
        return max(failures) + min(_LONGEST_BACK_OFF, _FIRST_BACK_OFF << (len(failures) - 1))

    def next_pod(self) -> Json:
        template, metadata = copy.deepcopy(self.stored["spec"]["template"]), self.stored["metadata"]
        pod = objects.new("Pod", f"{metadata['name']}-{self.made:03}", metadata["namespace"], spec=template["spec"])
        pod["metadata"] |= {key: template["metadata"].get(key, {}) for key in ("labels", "annotations")}
        pod["metadata"]["ownerReferences"] = [_reference(self.stored)]
        self.made += 1
        return pod
