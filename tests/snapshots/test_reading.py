"""What `stowctl snapshot` asks of kubectl, and what it says of all that it did not get."""

import re
import unittest

from fake_cluster import WITH_AND_WITHOUT_REDACTION, Json, Taken, parse, stowctl, take

NODE = parse("{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {pods: 9}}}")
VOLCANO = parse("{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: default}}")
KUEUE = parse("{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: plain}}")
VOLCANO_DATA = {"volcano-scheduler.conf": "actions: enqueue, allocate, reclaim"}
KUEUE_DATA = {
    "controller_manager_config.yaml": "{apiVersion: config.kueue.x-k8s.io/v1beta2, kind: Configuration, namespace: ops}"
}


def config_map(name: str, data: Json, namespace: str = "ops") -> Json:
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name, "namespace": namespace}, "data": data}


def deployment(name: str, image: str, *mounted: str) -> Json:
    volumes = [{"name": each, "configMap": {"name": each}} for each in mounted]
    template = {"spec": {"containers": [{"name": "main", "image": image}], "volumes": volumes}}
    spec = {"selector": {}, "template": template}
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name, "namespace": "ops"}, "spec": spec}


def of_kind(api_version: str, kind: str) -> Json:
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": "one"}}


def failing(path: str, times: int, said: str, printed: str = "") -> str:
    return f"""case $url in *{path}*)
      n=0; [ ! -f "$HOME/failures" ] || read n <"$HOME/failures"; echo $((n + 1)) >"$HOME/failures"
      [ $n -ge {times} ] || {{ printf '{printed}'; echo '{said}' >&2; exit {1 if said else 0}; }};; esac"""


def config_maps_in(taken: Taken) -> list[str]:
    return [obj["metadata"]["name"] for obj in taken.objects if obj["kind"] == "ConfigMap"]


def notices_of(taken: Taken) -> str:
    report = stowctl(taken.objects, "simulate")
    assert report
    return "\n".join(notice["message"] for notice in report["notices"])


class Cluster(unittest.TestCase):
    def kubectl(self, version: str, keeps_path: bool) -> str:
        """Its server is https://rancher.example/k8s/c-1/, and it refuses what would go anywhere else."""
        cluster = '{"server": "https://rancher.example/k8s/c-1/", "tls-server-name": "inner"}'
        return f"""case $* in
          config*) echo '{{"current-context": "lab", "clusters": [{{"cluster": {cluster}}}]}}'; exit;;
          version*) echo '{{"clientVersion": {{"gitVersion": "{version}"}}}}'; exit;;
          *--server=https://rancher.example\\ --tls-server-name=inner) ;;
          *--server*) exit 1;;
          *) url={"/k8s/c-1" if keeps_path else ""}$url;;
        esac
        case $url in /k8s/c-1/*) url=${{url#/k8s/c-1}};; *) exit 1;; esac"""

    def test_the_path_of_the_server_is_neither_dropped_nor_doubled(self) -> None:
        for version, keeps_path in [("v1.33.4", False), ("v1.34.0", True), ("4.21.0", True), ("v0.0.0-master", False)]:
            taken = take(NODE, prelude=self.kubectl(version, keeps_path))
            self.assertEqual((taken.status, taken.errors, len(taken.objects)), (0, "", 2), version)

    def test_it_stays_with_the_context_that_was_current_and_records_it(self) -> None:
        taken = take(NODE, prelude=self.kubectl("v1.34.0", True))
        self.assertEqual({call.split()[0] for call in taken.calls if "--raw" in call}, {"--context=lab"})
        self.assertEqual(taken.objects[0]["spec"]["context"], "lab")
        self.assertNotIn(
            "lab", take(NODE, "--redact", prelude=self.kubectl("v1.34.0", True)).objects[0]["spec"].values()
        )

    def test_a_kuberc_is_switched_off_unless_it_guards_logins(self) -> None:
        self.assertEqual(take(NODE, prelude='[ "$KUBERC" = off ] || exit 1', kuberc="defaults: []").status, 0)
        guarded = take(
            NODE, prelude='[ -z "$KUBERC$KUBECTL_KUBERC" ] || exit 1', kuberc="credentialPluginPolicy: DenyAll"
        )
        self.assertEqual(guarded.status, 0)


class Retries(unittest.TestCase):
    def test_a_passing_fault_is_tried_again(self) -> None:
        for path, said, printed in [
            ("/nodes", "Error from server (InternalError): an error on the server", ""),
            ("/nodes", "error: unexpected EOF", '{"items": ['),
            ("/nodes", "", '{"items": ['),
            ("/apis", "Unable to connect to the server: read: connection reset by peer", ""),
            ("/version", "Error from server (ServiceUnavailable): later", ""),
        ]:
            taken = take(NODE, prelude=failing(path, 2, said, printed))
            self.assertEqual((taken.status, taken.errors, len(taken.objects)), (0, "", 2), said)

    def test_a_lasting_fault_is_reported(self) -> None:
        taken = take(NODE + VOLCANO, prelude=failing("/nodes", 99, "Error from server: webhook: x509: expired"))
        self.assertEqual((taken.status, sum("/nodes" in call for call in taken.calls)), (0, 5))
        self.assertIn("Node objects could not be read", taken.errors)
        cut = take(NODE, prelude=failing("/nodes", 99, "error: unexpected EOF"))
        self.assertEqual((cut.status, cut.text), (2, ""))

    def test_a_refusal_is_not_tried_again(self) -> None:
        for said in ("Error from server (Forbidden): no", "error: You must be logged in to the server (Unauthorized)"):
            self.assertEqual(sum("/nodes" in call for call in take(NODE, prelude=failing("/nodes", 99, said)).calls), 1)


class Configuration(unittest.TestCase):
    def test_it_is_found_under_any_release_name(self) -> None:
        taken = take(
            [
                *VOLCANO,
                *KUEUE,
                deployment("vc-scheduler", "mirror.example/volcanosh/vc-scheduler:v1", "vc-scheduler-configmap"),
                deployment("q-controller-manager", "mirror.example/kueue@sha256:00", "q-settings-7hk2"),
                deployment("shop", "shop", "passwords"),
                config_map("vc-scheduler-configmap", VOLCANO_DATA),
                config_map("vc-scheduler-configmap", VOLCANO_DATA, "elsewhere"),
                config_map("volcano-scheduler-configmap", VOLCANO_DATA, "leftover"),
                config_map("vc-controller-configmap", {"volcano-controller.conf": "networkTopologyDiscovery: []"}),
                config_map("q-settings-7hk2", KUEUE_DATA),
            ],
            "--progress",
        )
        self.assertEqual(config_maps_in(taken), ["vc-scheduler-configmap", "vc-controller-configmap"])
        self.assertEqual([obj["namespace"] for obj in taken.objects if obj["kind"] == "Configuration"], ["ops"])
        asked = [
            call.partition("metadata.name%3D")[2].partition("&")[0] for call in taken.calls if "configmaps" in call
        ]
        of_autoscaler = ["cluster-autoscaler-priority-expander", "cluster-autoscaler-status"]
        self.assertEqual(asked, [*of_autoscaler, *config_maps_in(taken), "q-settings-7hk2", "hami-scheduler-device"])
        self.assertEqual(re.findall("ConfigMap ?(.*)", taken.errors), asked)

    def test_it_is_found_by_the_charts_names_when_the_image_is_unknown(self) -> None:
        other = {"controller_manager_config.yaml": "{apiVersion: other.example/v1, kind: Configuration}"}
        objects = [
            deployment("vc-scheduler", "ours"),
            config_map("vc-scheduler-configmap", {"ci.conf": "actions: allocate"}),
        ]
        objects += [deployment("q", "ours", "a-manager-config", "q-manager-config")]
        taken = take(
            [
                *VOLCANO,
                *KUEUE,
                *objects,
                config_map("a-manager-config", other),
                config_map("q-manager-config", KUEUE_DATA),
            ]
        )
        self.assertEqual((taken.errors, config_maps_in(taken)), ("", ["vc-scheduler-configmap"]))
        self.assertEqual([obj["kind"] for obj in taken.objects].count("Configuration"), 1)
        self.assertEqual([call for call in take(objects).calls if "q-manager" in call], [])

    def test_it_says_so_if_it_finds_none(self) -> None:
        for flags in WITH_AND_WITHOUT_REDACTION:
            taken = take([*VOLCANO, *KUEUE, config_map("unused", VOLCANO_DATA)], *flags)
            for text in (taken.errors, notices_of(taken)):
                self.assertIn("Volcano's configuration was not found", text)
                self.assertIn("Kueue's configuration was not found", text)
        self.assertEqual(take(NODE).errors, "")

    def test_it_names_one_that_is_forbidden(self) -> None:
        objects = [
            *VOLCANO,
            deployment("s", "vc-scheduler", "acme-conf"),
            config_map("volcano-scheduler-configmap", VOLCANO_DATA),
        ]
        forbid = failing("acme-conf", 99, "Error from server (Forbidden): no")
        taken = take(objects, prelude=forbid)
        self.assertIn("could not be read from the ConfigMap acme-conf", notices_of(taken))
        self.assertEqual(config_maps_in(taken), [])
        self.assertNotIn("acme", take(objects, "--redact", prelude=forbid).text)


class OtherKinds(unittest.TestCase):
    def test_those_that_bear_on_gpu_work_are_listed(self) -> None:
        bearing = [
            ("resource.k8s.io/v1alpha2", "ResourceClaim"),
            ("serving.kserve.io/v1beta1", "InferenceService"),
            ("training.acme.example/v1", "Sweep"),
            ("works.acme.example/v1", "Experiment"),
        ]
        idle = [
            ("argoproj.io/v1alpha1", "Application"),
            ("constraints.gatekeeper.sh/v1beta1", "AllowedRepos"),
            ("apps/v1", "ControllerRevision"),
        ]
        pod = of_kind("v1", "Pod")
        pod["metadata"]["ownerReferences"] = [
            {"apiVersion": "works.acme.example/v1", "kind": "Experiment", "name": "one"}
        ]
        pod["spec"] = {"containers": [{"name": "main", "resources": {"limits": {"nvidia.com/gpu": 1}}}]}
        objects = [pod, *(of_kind(*each) for each in bearing + idle)]
        taken = take(objects)
        self.assertEqual([tuple(each.values()) for each in taken.objects[0]["spec"]["notModelled"]], bearing)
        for text in (taken.errors, notices_of(taken)):
            self.assertIn(", ".join(" ".join(each) for each in bearing), text)
        redacted = take(objects, "--redact")
        self.assertIn("serving.kserve.io/v1beta1 InferenceService", notices_of(redacted))
        self.assertEqual(re.findall("acme|Sweep|Experiment", redacted.text), [])


if __name__ == "__main__":
    unittest.main()
