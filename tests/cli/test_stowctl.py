#!/usr/bin/env python3
"""What scripts rely on: stowctl's exit statuses and its two streams. $STOWCTL is the program."""

import gzip
import io
import json
import subprocess
import tarfile
import unittest
import zipfile
from pathlib import Path

from stowctl_case import STOWCTL, StowctlCase

NODE = "apiVersion: v1\nkind: Node\nmetadata: {name: n1}\nstatus: {allocatable: {cpu: 2, pods: 10}}\n"
UNPARSABLE = "kind: Pod\nspec: [\n"


def pod(name: str, cpu: int | str = 1) -> str:
    return (
        f"---\napiVersion: v1\nkind: Pod\nmetadata: {{name: {name}}}\n"
        f"spec: {{containers: [{{name: main, resources: {{requests: {{cpu: {cpu}}}}}}}]}}\n"
    )


class Stowctl(StowctlCase):
    def test_a_pending_pod_is_a_result(self) -> None:
        self.assertEqual(self.phases("-f", "-", stdin=NODE + pod("big", 3)), {"big": "Pending"})

    def test_the_packaged_role_is_the_one_that_the_table_of_kinds_gives(self) -> None:
        printed = subprocess.run([STOWCTL, "role"], capture_output=True, text=True, check=True).stdout
        packaged = Path(__file__).parents[2] / "packaging" / "stowage-reader.yaml"
        self.assertEqual(packaged.read_text(), printed, "write the output of `stowctl role` to that file")

    def test_the_later_of_two_files_wins(self) -> None:
        self.write("a.yaml", NODE + pod("web", 3))
        self.write("b.yaml", pod("web", 1))
        self.assertEqual(self.phases("-f", "a.yaml", "-f", "b.yaml"), {"web": "Running"})
        self.assertEqual(self.phases("-f", "b.yaml", "-f", "a.yaml"), {"web": "Pending"})

    def test_gzip_is_known_by_its_content_and_may_be_several_files_joined(self) -> None:
        self.write("dump", gzip.compress(NODE.encode()) + gzip.compress(pod("web").encode()))
        self.assertEqual(self.phases("-f", "dump"), {"web": "Running"})
        self.write("cut.yaml.gz", gzip.compress(NODE.encode())[:-12])
        self.assertRegex(self.refusal("simulate", "-f", "cut.yaml.gz"), "^cut.yaml.gz: .*cut short")

    def test_every_fault_of_every_named_file_is_listed(self) -> None:
        self.write("a.yaml", pod("one", "lots") + pod("fine") + pod("two", "[]"))
        self.write("b.yaml", UNPARSABLE)
        lines = self.refusal("simulate", "-f", "a.yaml", "-f", "b.yaml", "-f", "gone.yaml").splitlines()
        field = "spec.containers[0].resources.requests.cpu"
        starts = [f"a.yaml:5: Pod/default/one: {field}: ", f"a.yaml:15: Pod/default/two: {field}: ", "b.yaml:3: "]
        starts.append("gone.yaml: cannot open it")
        self.assertEqual([line[: len(start)] for line, start in zip(lines, starts, strict=True)], starts)

    def test_a_folder_skips_what_is_bad_unless_strict(self) -> None:
        self.write("in/node.yml", NODE)
        self.write("in/deeper/pods.yaml.gz", gzip.compress((pod("bad", "lots") + pod("good")).encode()))
        self.write("in/torn.yaml", UNPARSABLE)
        self.write("in/README.md", UNPARSABLE)
        self.write("in/.git/hidden.yaml", UNPARSABLE)
        errors = r"\Ain/deeper/pods.yaml.gz:5: Pod/default/bad: .*\nin/torn.yaml:3: .*\n\Z"
        report = self.report("-f", "in", errors=errors)
        self.assertEqual([(found["name"], found["phase"]) for found in report["pods"]], [("good", "Running")])
        self.assertEqual([(n["severity"], n["line"]) for n in report["notices"]], [("error", 5), ("error", 3)])
        self.assertRegex(self.refusal("simulate", "-f", "in", "--strict"), errors)

    def test_a_folder_with_no_manifest_is_refused(self) -> None:
        self.write("in/notes.txt", "")
        self.assertRegex(self.refusal("simulate", "-f", "in"), "^in: this folder has no")

    def test_an_empty_file_gets_a_notice(self) -> None:
        self.write("empty.yaml", "")
        notices = self.report("-f", "empty.yaml")["notices"]
        self.assertEqual([(n["file"], n["message"]) for n in notices], [("empty.yaml", "it holds no objects")])

    def test_an_object_that_another_refuses_does_not_stop_the_run(self) -> None:
        quota = "---\napiVersion: v1\nkind: ResourceQuota\nmetadata: {name: none}\nspec: {hard: {pods: 0}}\n"
        report = self.report("-f", "-", stdin=NODE + quota + pod("web"))
        self.assertEqual([(w["state"], w["waitingOn"]) for w in report["workloads"]], [("Waiting", "Quota")])
        self.assertIn("exceeded quota", report["notices"][0]["message"])

    def test_an_unknown_machine_is_bad_input(self) -> None:
        pool = "apiVersion: stowage/v1\nkind: NodePool\nmetadata: {name: gpus}\nspec: {machine: hgx-h10}\n"
        self.assertRegex(self.refusal("simulate", "-f", "-", stdin=pool), r"^<stdin>:\d+: NodePool/gpus: .*hgx-h100")

    def test_a_flag_wins_over_the_scenario(self) -> None:
        scenario = "apiVersion: stowage/v1\nkind: Scenario\nspec: {until: 1h}\n"
        self.assertEqual(self.report("-f", "-", stdin=scenario)["time"], 3600)
        self.assertEqual(self.report("-f", "-", "--until", "1d90s", stdin=scenario)["time"], 86490)

    def test_bad_usage_names_what_is_wrong(self) -> None:
        self.write("a.yaml", NODE)
        for flag, value in [
            ("--until", "soon"),
            ("--kubernetes-version", "1.20"),
            ("--feature-gates", "GenericWorkload"),
            ("--seed", "one"),
            ("--output", "xml"),
            ("--no-such-flag", "1"),
        ]:
            with self.subTest(flag):
                self.assertIn(flag, self.refusal("simulate", flag, value, "-f", "a.yaml"))
        self.assertIn("--filename", self.refusal("simulate"))
        self.assertNotEqual(self.refusal(), "")

    def pack(self, name: str, files: dict[str, str]) -> None:
        if name.endswith(".zip"):
            with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED) as zipped:
                for path, text in files.items():
                    zipped.writestr(path, text)
            return
        with tarfile.open(self.folder / name, "w:" + name.partition(".tar")[2].lstrip(".")) as tarred:
            for path, text in files.items():
                entry = tarfile.TarInfo(path)
                entry.size = len(text)
                tarred.addfile(entry, io.BytesIO(text.encode()))

    def test_an_archive_reads_as_its_files_do_and_extracts_nothing(self) -> None:
        files = {"./b/pods.yaml": pod("a") + pod("b", 3), "../a/node.yaml": NODE, "info.json": "{}", "x.log": "["}
        names = ["b.tar", "b.tar.bz2", "b.tar.gz", "b.tar.xz", "b.zip"]
        for name in names:
            with self.subTest(name):
                self.pack(name, files)
                self.assertEqual(self.phases("-f", name), {"a": "Running", "b": "Pending"})
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), names)

    def test_a_fault_in_an_archive_is_skipped_but_a_cut_archive_is_refused(self) -> None:
        self.pack("b.tar", {"a.yaml": NODE + pod("a"), "bad.yaml": UNPARSABLE, "c.yaml": "#" * 4000})
        self.assertEqual(len(self.report("-f", "b.tar", errors=r"b\.tar/bad\.yaml:3")["pods"]), 1)
        self.assertIn("bad.yaml", self.refusal("simulate", "--strict", "-f", "b.tar"))
        self.write("cut.tar", (self.folder / "b.tar").read_bytes()[:3000])
        self.assertIn("cut.tar: the archive is damaged or cut short", self.refusal("simulate", "-f", "cut.tar"))

    def test_a_support_bundle_tells_kinds_by_path(self) -> None:
        pods = [{"metadata": {"name": "a"}, "spec": {"containers": [{"name": "main"}]}}]
        lists = {f"b/cluster-resources/{name}.json": json.dumps(pods) for name in ("pods/default", "groups")}
        self.pack("b.tar.gz", {"b/node.yaml": NODE, **lists})
        self.assertEqual(self.phases("-f", "b.tar.gz"), {"a": "Running"})
        for name, text in {"b/node.yaml": NODE, **lists}.items():
            self.write(name, text)
        self.assertEqual(self.phases("-f", "b"), {"a": "Running"})

    def test_manifests_with_no_nodes_are_offered_a_cluster_that_runs_them(self) -> None:
        claiming = (
            "apiVersion: resource.k8s.io/v1\nkind: ResourceClaim\nmetadata: {name: c}\n"
            "spec: {devices: {requests: [{name: r, exactly: {deviceClassName: CLASS}}]}}\n---\n"
            "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\n"
            "spec: {resourceClaims: [{name: c, resourceClaimName: c}], containers: [{name: main}]}\n"
        )
        for name, text in [
            ("device-plugin", pod("a")),
            ("nvidia", claiming.replace("CLASS", "mig.nvidia.com")),
            ("example-driver", claiming.replace("CLASS", "gpu.example.com")),
        ]:
            with self.subTest(name):
                self.assertIn(f"--cluster {name} adds", str(self.report("-f", "-", stdin=text)["notices"]))
                self.assertEqual(self.phases("-f", "-", "--cluster", name, stdin=text), {"a": "Running"})
        self.assertIn("example-driver", self.refusal("simulate", "-f", "-", "--cluster", "mine", stdin=pod("a")))

    def test_the_logs_of_a_cluster_info_dump_are_passed_over(self) -> None:
        log = "==== START logs for container c of pod n/p ====\n{ ]: [\n==== END logs for container c of pod n/p ====\n"
        self.assertEqual(self.phases("-f", "-", stdin=NODE + log + pod("a") + log), {"a": "Running"})

    def test_a_snapshot_without_kubectl_says_so_and_writes_nothing(self) -> None:
        command = [str(STOWCTL), "snapshot", "--output-file", "cluster.yaml"]
        empty = {"PATH": str(self.folder)}
        run = subprocess.run(command, cwd=self.folder, env=empty, capture_output=True, text=True, check=False)
        self.assertEqual((run.returncode, run.stdout, list(self.folder.iterdir())), (2, "", []))
        self.assertIn("kubectl cannot be run", run.stderr)

    def test_the_limits_on_nodes_and_replicas_are_on_their_sums(self) -> None:
        pool = (
            "---\n{apiVersion: stowage/v1, kind: NodePool, metadata: {name: NAME}, spec: {machine: hgx-h100, SIZE}}\n"
        )
        replicas = (
            "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: NAME}, spec: {SIZE, "
            "selector: {matchLabels: {a: b}}, "
            "template: {metadata: {labels: {a: b}}, spec: {containers: [{name: m}]}}}}\n"
        )
        for text, fault in (
            (pool, ":4: NodePool/n1: .* limit of 100000 nodes"),
            (replicas, ":22: Deployment/default/n10: .* limit of 1000000 replicas"),
        ):
            many = "".join(text.replace("NAME", f"n{n}").replace("SIZE", "replicas: 100000") for n in range(20))
            self.assertRegex(self.refusal("simulate", "-f", "-", stdin=many), fault)

    def test_explain_says_how_far_it_looked_where_a_run_never_rests(self) -> None:
        churn = """
{apiVersion: stowage/v1, kind: Scenario, metadata: {name: s}, spec: {until: 1h}}
---
{apiVersion: stowage/v1, kind: NodePool, metadata: {name: spot}, spec: {machine: hgx-h100, replicas: 32,
  minReplicas: 32, maxReplicas: 32, pricePerHour: 55, spot: {pricePerHour: 20, meanLifetime: 1h}}}
"""
        run = self.stowctl("explain", "pod/big", "-f", "-", "-o", "json", stdin=churn + pod("big", 1000))
        answer = json.loads(run.stdout)
        self.assertIsNone(answer["startsByItselfAt"])
        self.assertRegex(" ".join(answer["notes"]), r"does not start within \d+ d.*budget of work")

    def test_a_file_past_the_limit_is_refused_unread(self) -> None:
        with (self.folder / "huge.yaml").open("w") as file:
            file.truncate(3 << 30)
        self.assertIn("huge.yaml: it is larger than the limit of 2 GiB", self.refusal("simulate", "-f", "huge.yaml"))

    def test_help_is_no_error(self) -> None:
        run = self.stowctl("--help")
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        self.assertIn("simulate", run.stdout)

    def test_control_characters_do_not_reach_the_terminal(self) -> None:
        name = '"a\\e[31m\\nb"'
        complaint = self.refusal("simulate", "-f", "-", stdin=pod(name, "lots"))
        self.assertEqual(len(complaint.splitlines()), 1)
        tables = self.stowctl("simulate", "-f", "-", stdin=NODE + pod(name, 3)).stdout
        self.assertIn("[31m", tables)
        self.assertNotIn("\x1b", complaint + tables)


if __name__ == "__main__":
    unittest.main()
