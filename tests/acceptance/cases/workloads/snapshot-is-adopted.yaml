# What the operators have made already is not made again; only the missing PyTorch worker is.
# args: --until 1h
# expect: [.workloads[] | [.name, .state]] | sort == [["ray", "Running"], ["run", "Running"], ["serve", "Running"], ["torch", "Running"]]
# expect: [("serve", "run", "torch", "ray") as $name | running($name)] == [2, 1, 2, 2] and (.pods | length) == 7
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "8"}}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve}
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 2
    workerTemplate: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: serve
  labels: {leaderworkerset.sigs.k8s.io/name: serve}
  ownerReferences: [{apiVersion: leaderworkerset.x-k8s.io/v1, kind: LeaderWorkerSet, name: serve, controller: true}]
spec:
  ordinals: {start: 0}
  selector: {matchLabels: {leaderworkerset.sigs.k8s.io/name: serve}}
  template:
    metadata: {labels: {leaderworkerset.sigs.k8s.io/name: serve}}
    spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: serve-0
  labels: {leaderworkerset.sigs.k8s.io/name: serve}
  ownerReferences: [{apiVersion: v1, kind: Pod, name: serve-0, controller: true}]
spec:
  ordinals: {start: 1}
  selector: {matchLabels: {leaderworkerset.sigs.k8s.io/name: serve}}
  template:
    metadata: {labels: {leaderworkerset.sigs.k8s.io/name: serve}}
    spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: serve-0
  labels:
    leaderworkerset.sigs.k8s.io/name: serve
    leaderworkerset.sigs.k8s.io/group-index: "0"
    leaderworkerset.sigs.k8s.io/worker-index: "0"
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: serve, controller: true}]
spec: {nodeName: gpu-0, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: serve-0-1
  labels:
    leaderworkerset.sigs.k8s.io/name: serve
    leaderworkerset.sigs.k8s.io/group-index: "0"
    leaderworkerset.sigs.k8s.io/worker-index: "1"
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: serve-0, controller: true}]
spec: {nodeName: gpu-0, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: run}
spec:
  replicatedJobs:
  - name: w
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: run-w-0, ownerReferences: [{apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, name: run, controller: true}]}
spec:
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: v1
kind: Pod
metadata:
  name: run-w-0-0-x7k2p
  labels:
    job-name: run-w-0
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: run-w-0, controller: true}]
spec: {nodeName: gpu-0, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: torch}
spec:
  pytorchReplicaSpecs:
    Master:
      template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
    Worker:
      replicas: 1
      template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: v1
kind: Pod
metadata:
  name: torch-master-0
  labels:
    training.kubeflow.org/replica-type: master
    training.kubeflow.org/replica-index: "0"
  ownerReferences: [{apiVersion: kubeflow.org/v1, kind: PyTorchJob, name: torch, controller: true}]
spec: {nodeName: gpu-0, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: ray}
spec:
  headGroupSpec:
    template: {spec: {containers: [{name: main, image: work}]}}
  workerGroupSpecs:
    - groupName: gpu
      replicas: 1
      template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: v1
kind: Pod
metadata:
  name: ray-head-b4n8q
  labels:
    ray.io/group: headgroup
  ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: ray, controller: true}]
spec: {nodeName: gpu-0, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: ray-gpu-worker-m2c9z
  labels:
    ray.io/group: gpu
  ownerReferences: [{apiVersion: ray.io/v1, kind: RayCluster, name: ray, controller: true}]
spec: {nodeName: gpu-0, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}
