"""A made-up cluster of any size, with all that kubectl prints of its objects: 8 GPUs and 30 pods to a node.

Half of the nodes run the device plugin, and half DRA. An object is a form and the words for its @blanks@, because
printing 150,000 pods one by one would take minutes.
"""

import hashlib
import json
import re
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

Tree = dict[str, Any]
CREATED = "2026-03-02T08:15:00Z"
DAEMONS = 10
REPLICAS_ON_A_NODE = 17
REPLICAS = 50


@dataclass
class Made:
    form: Tree
    words: dict[str, str]

    def fill(self, text: str) -> str:
        for blank, word in self.words.items():
            text = text.replace(f"@{blank}@", word)
        return text

    def tree(self) -> Tree:
        tree: Tree = json.loads(self.fill(json.dumps(self.form, sort_keys=True)))
        return tree


def made(form: Tree, name: str, **words: str) -> Made:
    digest = hashlib.sha256(f"{form['kind']}/{name}".encode()).hexdigest()
    return Made(form, {"name": name, "uid": str(uuid.UUID(digest[:32])), "digest": digest, **words})


def shell(api_version: str, kind: str, namespaced: bool = True, **metadata: Any) -> Tree:
    metadata |= {"name": "@name@", "uid": "@uid@", "resourceVersion": "48151623", "creationTimestamp": CREATED}
    return {
        "apiVersion": api_version,
        "kind": kind,
        "metadata": metadata | ({"namespace": "@ns@"} if namespaced else {}),
    }


def owned_by(api_version: str, kind: str, name: str) -> list[Tree]:
    return [
        {
            "apiVersion": api_version,
            "blockOwnerDeletion": True,
            "controller": True,
            "kind": kind,
            "name": name,
            "uid": "@uid@",
        }
    ]


def node_form(has_plugin: bool) -> Tree:
    labels = {f"feature.node.kubernetes.io/cpu-cpuid.FLAG{n}": "true" for n in range(40)} | {
        "kubernetes.io/hostname": "@name@",
        "kubernetes.io/os": "linux",
        "node.kubernetes.io/instance-type": "a3-highgpu-8g",
        "nvidia.com/gpu.count": "8",
        "nvidia.com/gpu.product": "NVIDIA-H100-80GB-HBM3",
        "cloud.google.com/gke-nodepool": "plugin" if has_plugin else "dra",
        "cloud.google.com/gce-topology-block": "@block@",
        "cloud.google.com/gce-topology-subblock": "@rack@",
        "topology.kubernetes.io/zone": "@zone@",
    }
    room = {"cpu": "207410m", "memory": "1895274624Ki", "pods": "110"} | ({"nvidia.com/gpu": "8"} if has_plugin else {})
    states = {"MemoryPressure": "False", "DiskPressure": "False", "PIDPressure": "False", "Ready": "True"}
    return shell("v1", "Node", False, labels=labels) | {
        "spec": {"podCIDR": "10.8.0.0/24", "providerID": "gce://example/@zone@/@name@"},
        "status": {
            "addresses": [{"address": "@name@", "type": "Hostname"}],
            "allocatable": room,
            "capacity": room,
            "conditions": [
                {"lastHeartbeatTime": CREATED, "lastTransitionTime": CREATED, "status": state, "type": kind}
                for kind, state in states.items()
            ],
            "images": [
                {"names": [f"example.com/image-{n}@sha256:{n:064}", f"example.com/image-{n}:v1"], "sizeBytes": n << 24}
                for n in range(1, 31)
            ],
            "nodeInfo": {"architecture": "amd64", "bootID": "@uid@", "kubeletVersion": "v1.34.3"},
        },
    }


def slice_form() -> Tree:
    def gpu(index: int) -> Tree:
        attributes = {
            "architecture": "Hopper",
            "productName": "NVIDIA H100 80GB HBM3",
            "type": "gpu",
            "uuid": f"GPU-@uid@-{index}",
        }
        return {
            "name": f"gpu-{index}",
            "attributes": {key: {"string": text} for key, text in attributes.items()},
            "capacity": {"memory": {"value": "81559Mi"}},
        }

    pool = {"generation": 1, "name": "@node@", "resourceSliceCount": 1}
    spec = {
        "devices": [gpu(index) for index in range(8)],
        "driver": "gpu.nvidia.com",
        "nodeName": "@node@",
        "pool": pool,
    }
    return shell("resource.k8s.io/v1", "ResourceSlice", False) | {"spec": spec}


def pod_spec(gpus: int = 0, claims: bool = False) -> Tree:
    amounts = {"cpu": "16" if gpus else "500m", "memory": "1Gi"} | (
        {"nvidia.com/gpu": str(gpus)} if gpus and not claims else {}
    )
    container = {
        "args": ["--port=8080", "--log-format=json"],
        "env": [{"name": f"SETTING_{n}", "value": f"value-{n}"} for n in range(3)],
        "image": "example.com/@app@:v1",
        "imagePullPolicy": "IfNotPresent",
        "name": "main",
        "ports": [{"containerPort": 8080, "name": "http", "protocol": "TCP"}],
        "resources": {"limits": amounts, "requests": amounts} | ({"claims": [{"name": "gpus"}]} if claims else {}),
        "terminationMessagePath": "/dev/termination-log",
        "terminationMessagePolicy": "File",
    }
    spec = {
        "containers": [container],
        "dnsPolicy": "ClusterFirst",
        "restartPolicy": "Never" if gpus else "Always",
        "schedulerName": "default-scheduler",
        "securityContext": {},
        "terminationGracePeriodSeconds": 30,
    }
    return spec | ({"resourceClaims": [{"name": "gpus", "resourceClaimTemplateName": "gpus"}]} if claims else {})


def pod_form(owner: list[Tree], spec: Tree, waits: bool = False) -> Tree:
    """With what admission and the kubelet add."""
    mount = {"mountPath": "/var/run/secrets/kubernetes.io/serviceaccount", "name": "kube-api-access", "readOnly": True}
    sources = [
        {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}},
        {"configMap": {"items": [{"key": "ca.crt", "path": "ca.crt"}], "name": "kube-root-ca.crt"}},
        {
            "downwardAPI": {
                "items": [{"fieldRef": {"apiVersion": "v1", "fieldPath": "metadata.namespace"}, "path": "namespace"}]
            }
        },
    ]
    spec = spec | {
        "containers": [spec["containers"][0] | {"volumeMounts": [mount]}],
        "enableServiceLinks": True,
        "preemptionPolicy": "PreemptLowerPriority",
        "priority": 0,
        "serviceAccountName": "default",
        "tolerations": [
            {"effect": "NoExecute", "key": f"node.kubernetes.io/{key}", "operator": "Exists", "tolerationSeconds": 300}
            for key in ("not-ready", "unreachable")
        ],
        "volumes": [{"name": "kube-api-access", "projected": {"defaultMode": 420, "sources": sources}}],
    }
    condition = {"lastProbeTime": None, "lastTransitionTime": CREATED}
    container = {
        "containerID": "containerd://@digest@",
        "image": "example.com/@app@:v1",
        "imageID": "example.com/@app@@sha256:" + "5e" * 32,
        "lastState": {},
        "name": "main",
        "ready": True,
        "restartCount": 0,
        "started": True,
        "state": {"running": {"startedAt": CREATED}},
    }
    kinds = ("PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled")
    status = {
        "conditions": [condition | {"status": "True", "type": kind} for kind in kinds],
        "containerStatuses": [container],
        "hostIP": "10.0.0.7",
        "phase": "Running",
        "podIP": "10.8.0.9",
        "qosClass": "Guaranteed",
        "startTime": CREATED,
    }
    if "resourceClaims" in spec:
        status["resourceClaimStatuses"] = [{"name": "gpus", "resourceClaimName": "@name@-gpus"}]
    if waits:
        refusal = {"message": "@why@", "reason": "Unschedulable", "status": "False", "type": "PodScheduled"}
        status = {"conditions": [condition | refusal], "phase": "Pending", "qosClass": "Guaranteed"}
    else:
        spec["nodeName"] = "@node@"
    metadata = {"generateName": "@app@-", "labels": {"app": "@app@"}, "ownerReferences": owner}
    return shell("v1", "Pod", True, **metadata) | {"spec": spec, "status": status}


def workload_form(api_version: str, kind: str, spec: Tree, metadata: Tree | None = None, **own: Any) -> Tree:
    template = {"metadata": {"labels": {"app": "@app@"}}, "spec": spec}
    own |= {"selector": {"matchLabels": {"app": "@app@"}}, "template": template}
    return shell(api_version, kind, True, **(metadata or {})) | {"spec": own}


def claim_forms() -> tuple[Tree, Tree, list[Tree]]:
    spec = {"devices": {"requests": [{"name": "gpu", "exactly": {"deviceClassName": "gpu.nvidia.com", "count": 2}}]}}

    def claim(first: int) -> Tree:
        results = [
            {"device": f"gpu-{first + n}", "driver": "gpu.nvidia.com", "pool": "@node@", "request": "gpu"}
            for n in range(2)
        ]
        selector = {
            "nodeSelectorTerms": [{"matchFields": [{"key": "metadata.name", "operator": "In", "values": ["@node@"]}]}]
        }
        status = {
            "allocation": {"devices": {"results": results}, "nodeSelector": selector},
            "reservedFor": [{"name": "@pod@", "resource": "pods", "uid": "@uid@"}],
        }
        return shell("resource.k8s.io/v1", "ResourceClaim", ownerReferences=owned_by("v1", "Pod", "@pod@")) | {
            "spec": spec,
            "status": status,
        }

    selectors = [{"cel": {"expression": "device.driver == 'gpu.nvidia.com'"}}]
    device_class = shell("resource.k8s.io/v1", "DeviceClass", False) | {"spec": {"selectors": selectors}}
    template = shell("resource.k8s.io/v1", "ResourceClaimTemplate") | {"spec": {"spec": spec}}
    return device_class, template, [claim(first) for first in (0, 2, 4)]


def hardware(names: list[str]) -> Iterator[Made]:
    forms, slices = [node_form(True), node_form(False)], slice_form()
    for index, name in enumerate(names):
        yield made(
            forms[index % 2],
            name,
            rack=f"rack-{index // 8}",
            block=f"block-{index // 128}",
            zone=f"zone-{index // 2048}",
        )
        if index % 2:
            yield made(slices, f"{name}-gpu", node=name)


def services(names: list[str]) -> Iterator[Made]:
    daemon_set = workload_form("apps/v1", "DaemonSet", pod_spec())
    daemon = pod_form(owned_by("apps/v1", "DaemonSet", "@app@"), pod_spec())
    for app in (f"agent-{n}" for n in range(DAEMONS)):
        yield made(daemon_set, app, ns="kube-system", app=app)
        yield from (made(daemon, f"{app}-{name}", ns="kube-system", app=app, node=name) for name in names)

    deployment = workload_form("apps/v1", "Deployment", pod_spec(), replicas=REPLICAS)
    owner = {"ownerReferences": owned_by("apps/v1", "Deployment", "@app@")}
    replica_set = workload_form("apps/v1", "ReplicaSet", pod_spec(), owner, replicas=REPLICAS)
    replica = pod_form(owned_by("apps/v1", "ReplicaSet", "@app@-6d4cf56db6"), pod_spec())
    for number in range(len(names) * REPLICAS_ON_A_NODE // REPLICAS):
        words = {"ns": f"team-{number % 40}", "app": f"service-{number}"}
        yield made(deployment, words["app"], **words)
        yield made(replica_set, f"{words['app']}-6d4cf56db6", **words)
        for n in range(REPLICAS):
            yield made(
                replica, f"{words['app']}-6d4cf56db6-{n}", node=names[(number * REPLICAS + n) % len(names)], **words
            )


def training(names: list[str]) -> Iterator[Made]:
    """A Job holds six GPUs of each node, so those that ask for eight wait."""
    device_class, template, claims = claim_forms()
    yield made(device_class, "gpu.nvidia.com")
    yield from (made(template, "gpus", ns=f"team-{n}") for n in range(min(40, len(names))))
    owner = owned_by("batch/v1", "Job", "@app@")
    jobs = [workload_form("batch/v1", "Job", pod_spec(2, dra), parallelism=3, completions=3) for dra in (False, True)]
    pods = [pod_form(owner, pod_spec(2, dra)) for dra in (False, True)]
    for index, node in enumerate(names):
        words = {"ns": f"team-{index % 40}", "app": f"train-{index}"}
        yield made(jobs[index % 2], words["app"], **words)
        for n, claim in enumerate(claims):
            yield made(pods[index % 2], f"train-{index}-{n}", node=node, **words)
            if index % 2:
                yield made(claim, f"train-{index}-{n}-gpus", pod=f"train-{index}-{n}", node=node, **words)

    job, pod = workload_form("batch/v1", "Job", pod_spec(8), parallelism=1), pod_form(owner, pod_spec(8), waits=True)
    why = f"0/{len(names)} nodes are available: {len(names)} Insufficient nvidia.com/gpu."
    for n in range(max(1, len(names) * 140 // 5000)):
        words = {"ns": f"team-{n % 40}", "app": f"large-{n}"}
        yield from (made(job, words["app"], **words), made(pod, f"large-{n}-0", why=why, **words))


def cluster(nodes: int) -> Iterator[Made]:
    names = [f"gpu-node-{index:05}" for index in range(nodes)]
    for part in (hardware, services, training):
        yield from part(names)


def yaml_lines(value: Any) -> list[str]:
    """In kubectl's style: keys in order, and lists not indented."""
    lines: list[str] = []
    if value and isinstance(value, dict):
        for key, member in sorted(value.items()):
            inner = yaml_lines(member)
            if member and isinstance(member, (dict, list)):
                lines += [f"{key}:", *(inner if isinstance(member, list) else [f"  {line}" for line in inner])]
            else:
                lines.append(f"{key}: {inner[0]}")
    elif value and isinstance(value, list):
        for item in value:
            lines += [f"{'  ' if n else '- '}{line}" for n, line in enumerate(yaml_lines(item))]
    else:
        is_plain = isinstance(value, str) and re.fullmatch(r"(?i)(?!true|false|@why)[a-z@][\w@./:-]*", value)
        lines.append(value if is_plain else json.dumps(value))
    return lines


def printed(nodes: int, print_form: Callable[[Tree], str]) -> Iterator[str]:
    texts: dict[int, tuple[Tree, str]] = {}
    for each in cluster(nodes):
        if id(each.form) not in texts:
            texts[id(each.form)] = each.form, print_form(each.form)
        yield each.fill(texts[id(each.form)][1])


def kubectl_json(nodes: int) -> Iterator[str]:
    def item(form: Tree) -> str:
        return "\n".join(" " * 8 + line for line in json.dumps(form, indent=4, sort_keys=True).splitlines())

    yield '{\n    "apiVersion": "v1",\n    "items": ['
    yield from (f"{',' if n else ''}\n{text}" for n, text in enumerate(printed(nodes, item)))
    yield '\n    ],\n    "kind": "List",\n    "metadata": {\n        "resourceVersion": ""\n    }\n}\n'


def kubectl_yaml(nodes: int) -> Iterator[str]:
    yield "apiVersion: v1\nitems:\n"
    yield from printed(nodes, lambda form: "\n".join(yaml_lines([form])) + "\n")
    yield 'kind: List\nmetadata:\n  resourceVersion: ""\n'
