"""Volcano, a session at a time: phases, who runs where and since when, who is evicted, and what it says."""

from ... import Json
from ...play.played import Facts, Played, midway
from ...recording import Recording
from .facts import facts_of
from .families import FAMILIES
from .installation import VolcanoAddOn


class Volcano(Played):
    name = "volcano"
    families = FAMILIES
    count = 5
    workers = 4
    controllers = ["deployment", "disruption", "garbage-collector", "job", "replicaset", "resourcequota", "statefulset"]
    installed = (VolcanoAddOn(),)
    message_columns = ("message", "place")
    slack = 1

    def compared(self, reports: list[Json], recording: Recording) -> list[tuple[int, Json]]:
        return midway(reports, least_gap=6)

    def facts(self, report: Json, recording: Recording) -> Facts:
        return facts_of(report)
