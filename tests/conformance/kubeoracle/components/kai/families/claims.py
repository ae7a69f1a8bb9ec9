"""The family of GPUs and NICs that are claimed through DRA."""

from .... import Json, objects
from ..draft import NAMESPACE, QUEUE_LABEL, KaiDraft

_GPUS, _NICS = "gpu.nvidia.com", "nic.example.com"
"""Each is a driver and its class. KAI takes a device for a GPU if these names have `gpu` in them."""


def _node(d: KaiDraft, gpus: int, model: str, nics: int) -> None:
    name = d.node(0)["metadata"]["name"]
    devices = [{"name": f"gpu-{number}", "attributes": {"model": {"string": model}}} for number in range(gpus)]
    d.manifests.append(objects.resource_slice(name, _GPUS, devices))
    if nics:
        d.manifests.append(objects.resource_slice(name, _NICS, [{"name": f"nic-{each}"} for each in range(nics)]))


def _claim_spec(d: KaiDraft) -> Json:
    dice = d.dice
    model = [f"device.attributes['{_GPUS}'].model == '{dice.pick('a100', 'h100')}'"] if dice.chance(0.3) else []
    requests = [objects.request("gpu", _GPUS, *model, count=dice.pick(1, 1, 2, 2, 4))]
    return objects.claim_spec(*requests, *([objects.request("nic", _NICS)] if dice.chance(0.25) else []))


def claims(d: KaiDraft) -> None:
    """Most pods have a claim of their own. Those of some jobs share one, which must name their queue."""
    dice = d.dice
    d.manifests += [objects.device_class(name, f"device.driver == '{name}'") for name in (_GPUS, _NICS)]
    sizes = dice.pick([4, 4], [8, 4], [4, 4, 4])
    for number, gpus in enumerate(sizes):
        _node(d, gpus, ("h100", "a100")[number % 2], dice.pick(0, 1, 2, 2))
    leaves = d.tree(sum(sizes), limits=0.2) if dice.chance(0.6) else [d.one_queue()]
    for number in range(dice.randint(6, 8)):
        queue, name = dice.choice(leaves), f"devices{number}"
        # KAI puts no finalizer on a claim, so one that outlives its pods is never freed. Those pods therefore stay.
        is_shared = dice.chance(0.15)
        priority = "build" if is_shared else "train" if number < 4 else dice.pick("train", "build-preemptible", "build")
        template, pods = d.template(0, priority=priority), dice.randint(1, 3)
        if is_shared:
            labels = {QUEUE_LABEL: queue} if dice.chance(0.8) else {}
            d.add(objects.new("ResourceClaim", name, NAMESPACE, labels, spec=_claim_spec(d)))
            objects.use_claim(template["spec"], "devices", resourceClaimName=name)
        else:
            d.add(objects.new("ResourceClaimTemplate", name, NAMESPACE, spec={"spec": _claim_spec(d)}))
            objects.use_claim(template["spec"], "devices", resourceClaimTemplateName=name)
        d.job(queue, template, pods, dice.pick(1, pods), 0 if is_shared else d.sometimes_ends(0.25))
        d.later()
