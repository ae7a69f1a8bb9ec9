"""Families about what a queue may have."""

from ..draft import KaiDraft


def quota(d: KaiDraft) -> None:
    """Every queue wants more than there is. Mostly all of the work is there before the nodes."""
    dice = d.dice
    sizes, together = dice.pick([8], [8, 4], [4, 4, 4], [8, 8]), dice.chance(0.7)
    leaves = d.tree(sum(sizes), limits=0.35)
    for queue in dice.sample(leaves, len(leaves)) + dice.some(leaves, 0, 2):
        gpus = dice.pick(1, 1, 2) if sum(sizes) < 16 else dice.pick(1, 2, 2)
        d.job(queue, d.template(gpus), dice.randint(3, 6), duration=d.sometimes_ends(0.2))
        if not together:
            d.later()
    d.nodes(sizes, d.now + 60 if together else 0)


def non_preemptible(d: KaiDraft) -> None:
    dice = d.dice
    leaves = d.tree(d.nodes(dice.pick([8], [8, 4], [8, 8])), limits=0.2)
    if dice.chance(0.4):
        d.manifests[-1]["spec"]["resources"]["cpu"] |= {"quota": dice.pick(2000, 4000), "limit": dice.pick(-1, 8000)}
    for _ in range(dice.randint(6, 8)):
        queue, gpus, cpu = dice.choice(leaves), dice.pick(1, 1, 2, 2, 4), dice.pick(1, 1, 2)
        kind = dice.pick("serve", "serve", "build", "train", "train", "labelled")
        if kind == "serve":
            d.deployment(queue, d.template(min(gpus, 2), cpu), dice.randint(1, 3))
        elif kind == "build":
            d.pod(queue, d.template(min(gpus, 2), cpu, "build"), d.sometimes_ends(0.5))
        else:
            priority = dice.pick("train", "inference") if kind == "labelled" else ""
            job = d.job(queue, d.template(gpus, cpu, priority), dice.randint(1, 3), duration=d.sometimes_ends(0.3))
            if priority:
                word = "non-preemptible" if priority == "train" else "preemptible"
                job["metadata"]["labels"]["kai.scheduler/preemptibility"] = word
        d.later()
