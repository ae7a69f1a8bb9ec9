"""Families about pods that start together."""

from .... import Json
from ..draft import NAMESPACE, KaiDraft
from ..installation import GROUP


def gangs(d: KaiDraft) -> None:
    dice = d.dice
    gpus = d.nodes(dice.pick([8, 8], [4, 4, 4], [8, 4, 4], [8, 8, 8]))
    leaves = d.tree(gpus) if dice.chance(0.4) else [d.one_queue()]
    for _ in range(dice.randint(5, 7)):
        pods = dice.randint(2, 5)
        least = dice.pick(pods, pods, pods - 1, max(1, pods // 2))
        d.job(dice.choice(leaves), d.template(dice.pick(1, 2, 2, 4)), pods, least, d.sometimes_ends(0.6))
        d.later()


def _declared_group(d: KaiDraft, queue: str) -> None:
    """A PodGroup of bare pods of different ages, perhaps in subgroups. Deleting one can leave it stale."""
    dice = d.dice
    name, workers = f"group{d.now}", dice.randint(2, 3)
    least = dice.pick(workers, workers, workers - 1)
    spec: Json = {"queue": queue, "priorityClassName": "train"}
    if is_divided := dice.chance(0.5):
        spec["subGroups"] = [{"name": "leader", "minMember": 1}, {"name": "workers", "minMember": least}]
    else:
        spec["minMember"] = least + 1
    d.custom("PodGroup", name, spec, d.now)
    gpus = dice.pick(1, 2, 4)
    for role in ["leader"] + ["workers"] * workers:
        template = d.template(0 if is_divided and role == "leader" else gpus, annotations={GROUP: name})
        template["metadata"]["labels"] |= {"kai.scheduler/subgroup-name": role} if is_divided else {}
        last = d.pod(queue, template)["metadata"]["name"]
        d.now += 10
    if dice.chance(0.6):
        d.now += 50
        d.do("delete", {"kind": "Pod", "namespace": NAMESPACE, "name": last})


def declared_groups(d: KaiDraft) -> None:
    dice = d.dice
    d.nodes(dice.pick([8], [4, 4], [8, 4]))
    queue = d.one_queue()
    if dice.chance(0.6):
        d.job(queue, d.template(dice.pick(1, 2)), dice.randint(1, 3), duration=d.sometimes_ends(1))
        d.later()
    _declared_group(d, queue)
    for _ in range(2):
        d.later()
        d.pod(queue, d.template(dice.pick(1, 2, 4), priority=dice.pick("train", "build")), d.sometimes_ends(0.6))
