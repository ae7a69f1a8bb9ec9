"""Waits until KAI's programs and the controllers have nothing left to do, however busy the machine is."""

from ... import Json, kubelets
from ...api import allow_missing
from ...play.watch import Watch
from ...process import all_asleep
from .installation import RESERVATIONS

_GPU_INDEX = "run.ai/reserve_for_gpu_index"
_CALM_LOOKS = 3
"""Threads are looked at one by one, so a single look can miss work that passes from one to another."""


class Idleness(Watch):
    def settle(self) -> None:
        calm, seen_at = 0, self._news_at

        def is_idle() -> bool:
            nonlocal calm, seen_at
            is_calm = seen_at == self._news_at and not self._owed() and all_asleep() and self._stage.events.empty()
            calm, seen_at = calm + 1 if is_calm else 0, self._news_at
            return calm == _CALM_LOOKS

        self.wait(is_idle, pause=0.012, why=self._owed)

    def _owed(self) -> str:
        """What a program that sleeps has yet to do."""
        requested = {request["spec"]["podName"] for request in self._mirror.objects["BindRequest"].values()}
        for pod in self._mirror.waiting():
            if (name := pod["metadata"]["name"]) in requested:
                return f"{name} is not bound"
            templates = [each for each in pod["spec"].get("resourceClaims", []) if "resourceClaimTemplateName" in each]
            if len(templates) != len(pod["status"].get("resourceClaimStatuses", [])):
                return f"{name} lacks its claims"
        return ""

    def _observe(self, obj: Json, gone: bool) -> None:
        self.expect_news()
        super()._observe(obj, gone)

    def _observe_stranger(self, obj: Json) -> None:
        """A reservation pod tells the binder which GPU it was given."""
        self.expect_news()
        metadata = obj["metadata"]
        if metadata["namespace"] == RESERVATIONS and _GPU_INDEX not in metadata.get("annotations", {}):
            with allow_missing():
                self._api.patch(obj, {"metadata": {"annotations": {_GPU_INDEX: f"GPU-{metadata['uid']}"}}})
            kubelets.start(self._api, obj)
