"""The autoscalers, in real time; and the chain from a Job through Kueue and the Cluster Autoscaler to a node."""

from ... import Json
from ...add_on import AddOn
from ...play.played import Facts, Played
from ...recording import Recording
from ..kueue.installation import KueueAddOn
from . import cluster_autoscaler_families, karpenter_families
from .chain_families import FAMILIES as CHAIN_FAMILIES
from .cluster_autoscaler import ClusterAutoscalerAddOn
from .facts import facts_of
from .karpenter import KarpenterAddOn


class _Fleet(Played):
    workers = 12
    controllers = [
        *("daemonset", "deployment", "disruption", "garbage-collector", "job", "replicaset", "resourceclaim"),
        "statefulset",
    ]
    message_columns = ("message", "times")
    slack = 3600
    lag = 0
    tolerance: int
    """Seconds by which a node may come or go at another time."""

    def facts(self, report: Json, recording: Recording) -> Facts:
        return facts_of(report, recording.manifests, self.tolerance, "karpenter" in self.add_ons)


class ClusterAutoscaler(_Fleet):
    name = "cluster-autoscaler"
    families = cluster_autoscaler_families.FAMILIES
    count = 16
    installed: tuple[AddOn, ...] = (ClusterAutoscalerAddOn(),)
    tolerance = 8


class Chain(ClusterAutoscaler):
    name = "chain"
    families = CHAIN_FAMILIES
    count = 16
    installed = (ClusterAutoscalerAddOn(), KueueAddOn())


class Karpenter(_Fleet):
    name = "karpenter"
    families = karpenter_families.FAMILIES
    count = 16
    installed = (KarpenterAddOn(),)
    tolerance = 15
