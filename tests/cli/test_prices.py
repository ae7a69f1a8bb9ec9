#!/usr/bin/env python3
"""A cost that is not known is never taken for nothing."""

import unittest
from typing import Any

from objects import Case, Object, node, own, pod_spec

WORK = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "spec": pod_spec(4)}


def pool(name: str = "gpu", **spec: Any) -> Object:
    return own("NodePool", name, **({"machine": "l4-server", "deviceMode": "DevicePlugin", "replicas": 1} | spec))


class Prices(Case):
    def compare(self, a: list[Object], b: list[Object]) -> Any:
        return self.json("compare", self.write("a.json", [WORK, *a]), self.write("b.json", [WORK, *b]), "--until", "2h")

    def test_a_side_with_no_price_is_not_cheaper(self) -> None:
        for name, side in {
            "a pool": [pool()],
            "one of two pools": [pool(pricePerHour=1), pool("more")],
            "a reservation": [pool(pricePerHour=1, reservation={"nodes": 1})],
            "spot": [pool(pricePerHour=1, spot={"stock": 4})],
            "a Node": [node("n")],
        }.items():
            with self.subTest(name):
                cost = self.compare([pool(pricePerHour=10)], side)["cost"]
                self.assertEqual(cost["cost"], {"a": 20, "b": None, "change": None, "verdict": "Differs"})
                self.assertEqual({(each["b"], each["verdict"]) for each in cost.values()}, {(None, "Differs")})
        text = self.text("compare", "a.json", "b.json")
        self.assertRegex(text, r"Cost an hour, now +10\.00 +unknown +-\n")
        self.assertIn("The cost of B is unknown: the node n", text)

    def test_a_tenant_on_nodes_with_no_price_has_no_cost(self) -> None:
        cost = self.compare([pool(pricePerHour=10)], [pool()])["tenants"][0]["cost"]
        self.assertEqual((cost["a"], cost["b"]), (20, None))

    def test_what_has_no_price_cancels_out_only_if_both_sides_have_it(self) -> None:
        added = self.compare([node("n")], [node("n"), pool(pricePerHour=10)])["cost"]["cost"]
        self.assertEqual(added, {"a": None, "b": None, "change": 20, "verdict": "Worse"})
        grown = self.compare([pool()], [pool(replicas=2)])["cost"]["cost"]
        self.assertEqual(grown, {"a": None, "b": None, "change": None, "verdict": "Differs"})

    def test_a_pool_that_never_has_nodes_needs_no_price(self) -> None:
        cost = self.compare([pool(pricePerHour=10)], [pool(pricePerHour=4), pool("none", replicas=0)])["cost"]["cost"]
        self.assertEqual(cost, {"a": 20, "b": 8, "change": -12, "verdict": "Better"})

    def test_a_price_of_nothing_is_a_price(self) -> None:
        for free in [pool(pricePerHour=0), pool(reservation={"nodes": 1, "pricePerHour": 0})]:
            cost = self.compare([pool(pricePerHour=10)], [free])["cost"]["cost"]
            self.assertEqual(cost, {"a": 20, "b": 0, "change": -20, "verdict": "Better"})

    def test_a_budget_does_not_hold_for_want_of_a_price(self) -> None:
        cases: list[tuple[Object, int]] = [({}, 1), ({"pool": "gpu"}, 1), ({"pool": "paid"}, 0)]
        for scope, status in cases:
            scenario = own("Scenario", "s", until="1h", expect=[{"cost": {"atMost": 5}, **scope}])
            run = self.run_stowctl(
                "check", "-f", self.write("a.json", [pool(), pool("paid", pricePerHour=1), scenario])
            )
            self.assertEqual(run.returncode, status, run.stdout)

    def test_an_autoscaler_does_not_take_no_price_for_the_lowest(self) -> None:
        pools = [pool("a", replicas=0, maxReplicas=1), pool("b", replicas=0, maxReplicas=1, pricePerHour=10)]
        for autoscaler in [{"model": "Karpenter"}, {"expander": "price"}]:
            scenario = own("Scenario", "s", until="1h", autoscaler=autoscaler)
            found = self.json("simulate", "-f", self.write("a.json", [WORK, *pools, scenario]))
            self.assertEqual([each["pool"] for each in found["nodes"]], ["b"])

    def test_a_plan_cannot_rank_designs_beside_a_pool_that_grows_at_no_price(self) -> None:
        candidate = {"name": "new", "machine": "l4-server", "terms": "Reserved", "pricePerHour": 5, "maxNodes": 2}
        question = own("Plan", "p", candidates=[candidate], targets={"inferenceShort": "10m"})
        path = self.write("a.json", [WORK, pool(replicas=0, maxReplicas=9), question])
        self.assertIn("NodePool/gpu: it can grow and has no pricePerHour", self.refusal("plan", "-f", path))


if __name__ == "__main__":
    unittest.main()
