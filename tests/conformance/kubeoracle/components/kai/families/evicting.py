"""Families about who has to make room."""

from .... import objects
from ..draft import KaiDraft

_CLUSTERS = ([8], [4, 4], [8, 4], [4, 4, 4], [8, 8])
_LOW_CLASSES = {"p10": 10, "p30": 30, "p90": 90}


def _latecomers(d: KaiDraft, queues: list[str], priorities: list[str], ends: float) -> None:
    for _ in range(d.dice.randint(2, 4)):
        template, pods = d.template(d.dice.pick(1, 1, 2, 2, 4), priority=d.dice.choice(priorities)), d.dice.randint(
            1, 3
        )
        d.job(d.dice.choice(queues), template, pods, d.dice.pick(1, pods), d.sometimes_ends(ends))
        d.later()


def _borrow_and_reclaim(d: KaiDraft, gpus: int, leaves: list[str], most_early: int) -> None:
    early = d.dice.some(leaves, 1, most_early)
    for queue in early:
        d.fill(queue, gpus // len(early), ["train", "train", "build-preemptible"])
    _latecomers(d, [leaf for leaf in leaves if leaf not in early], ["train", "train", "train", "build"], 0.3)


def reclaim(d: KaiDraft) -> None:
    gpus = d.nodes(d.dice.choice(_CLUSTERS))
    leaves = d.tree(gpus)
    _borrow_and_reclaim(d, gpus, leaves, len(leaves) - 1)


def _branch(d: KaiDraft, parent: str, gpus: int, levels: int) -> list[str]:
    """Two children that divide about so many GPUs, and theirs. Gives the leaves, which may differ in depth."""
    dice, leaves = d.dice, []
    first = dice.randint(gpus // 3, gpus - gpus // 3)
    for letter, share in zip("ab", (first, gpus - first)):
        name = f"{parent or 'q'}{letter}"
        queue = d.queue(name, parent, max(0, share - dice.pick(0, 0, 1, 2)), weight=dice.pick(1, 1, 2, 3))
        if dice.chance(0.35):
            queue["spec"]["priority"] = dice.pick(50, 200)
        has_children = levels > 1 and (not parent or letter == "a" or dice.chance(0.3))
        leaves += _branch(d, name, share, levels - 1) if has_children else [name]
    return leaves


def reclaim_trees(d: KaiDraft) -> None:
    """Two or three levels of queues, with priorities on each."""
    gpus = d.nodes(d.dice.pick([8, 4], [4, 4, 4], [8, 8]))
    _borrow_and_reclaim(d, gpus, _branch(d, "", gpus, d.dice.pick(2, 3, 3)), 3)


def reclaim_gangs(d: KaiDraft) -> None:
    """The borrowers are gangs, most with pods to spare, and what takes the room back spans nodes."""
    dice = d.dice
    gpus = d.nodes(dice.pick([4, 4], [4, 4, 4], [8, 4], [8, 8]))
    d.queue("d0")
    for name, quota in (("q0", dice.randint(0, gpus // 4)), ("q1", dice.randint(0, gpus // 4)), ("q2", gpus // 2)):
        d.queue(name, "d0", quota, weight=dice.pick(1, 1, 2))
    left = gpus
    while left > 0:
        size, pods = dice.pick(1, 2, 2), dice.randint(2, 4)
        template = d.template(size, priority=dice.pick("train", "train", "build-preemptible"))
        d.job(dice.pick("q0", "q0", "q1"), template, pods, dice.pick(pods, pods - 1, pods // 2))
        left -= size * pods
        d.later()
    for _ in range(dice.randint(2, 3)):
        pods = dice.randint(2, 3)
        template = d.template(dice.pick(1, 2, 2, 3))
        d.job(dice.pick("q2", "q2", "q2", "q1"), template, pods, dice.pick(pods, pods, pods - 1), d.sometimes_ends(0.4))
        d.later()


def preempt(d: KaiDraft) -> None:
    gpus = d.nodes(d.dice.choice(_CLUSTERS))
    for name, value in _LOW_CLASSES.items():
        d.priority_class(name, value)
    queue = d.one_queue(d.dice.pick(-1, 4, 6), d.dice.pick(-1, -1, gpus - 2))
    d.fill(queue, gpus, ["p10", "p30", "train", "train"])
    _latecomers(d, [queue], ["train", "build-preemptible", "p90", "build"], 0.4)


def min_runtime(d: KaiDraft) -> None:
    """Queues at any level protect work that has just started, from its own queue and from the others."""
    dice = d.dice
    gpus = d.nodes(dice.pick([8], [4, 4], [8, 4]))
    for department in ("d0", "d1"):
        d.queue(department, quota=gpus // 2)
    for name, parent, quota in (("q0", "d0", 1), ("q1", "d0", gpus // 2 - 1), ("q2", "d1", gpus // 2)):
        d.queue(name, parent, quota)
    # Few lengths, since each is a step for each job.
    for queue in objects.of_kind("Queue", d.manifests):
        for field in ("preemptMinRuntime", "reclaimMinRuntime"):
            if dice.chance({"d0": 0.85, "q0": 0.6}.get(queue["metadata"]["name"], 0.3)):
                queue["spec"][field] = dice.pick("15m", "15m", "15m", "25m", "25m", "0s")
    while gpus > 0:
        # Only the pods up to a job's minimum are protected.
        size, pods = dice.pick((1, 2), (2, 1), (2, 2), (4, 1))
        d.job("q0", d.template(size), pods, dice.pick(pods, pods, 1))
        gpus -= size * pods
        d.now += dice.randint(40, 120)
    _latecomers(d, ["q0", "q1", "q2"], ["build-preemptible"], 0.2)
    d.now += 600


def consolidation(d: KaiDraft) -> None:
    """The nodes are filled, some pods on each end, and then come pods that need a large hole."""
    dice = d.dice
    size, count = dice.pick(4, 4, 8), dice.pick(2, 3)
    d.nodes([size] * count)
    queue = d.one_queue()
    for _ in range(count):
        stays = dice.randint(1, size // 2)
        for gpus in [stays] if stays == 1 or dice.chance(0.6) else [1, stays - 1]:
            template = d.template(gpus, priority=dice.pick("train", "train", "train", "build-preemptible", "build"))
            dice.pick(d.deployment, d.job)(queue, template, 1)
        d.pod(queue, d.template(size - stays), 400 - d.now)
        d.now += 20
    d.now = 500
    for _ in range(dice.randint(1, 3)):
        template = d.template(dice.pick(size, size, size - 1), priority=dice.pick("train", "train", "train", "build"))
        d.job(queue, template, duration=d.sometimes_ends(0.4))
        d.later()
