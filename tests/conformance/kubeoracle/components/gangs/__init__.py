"""Native gang scheduling: kube-scheduler with the Job and claim controllers, over time."""

from ... import Json
from ...play.played import Facts, Played
from ...recording import Recording
from .facts import facts_of
from .families import FAMILIES


class Gangs(Played):
    name = "gangs"
    families = FAMILIES
    count = 13
    controllers = ["disruption", "garbage-collector", "job", "resourceclaim"]

    def facts(self, report: Json, recording: Recording) -> Facts:
        return facts_of(report, recording.manifests)
