# Workers go in segments of two, each within one rack. Packing alone would put the first beside the master, in the rack
# that has no room for a second.
# args: --until 30m
# expect: running("train") == 5
# expect: [pod("train-worker-0", "train-worker-1").node[0:1]] | unique | length == 1
# expect: [pod("train-worker-2", "train-worker-3").node[0:1]] | unique | length == 1
apiVersion: kai.scheduler/v1alpha1
kind: Topology
metadata: {name: hall}
spec: {levels: [{nodeLabel: example.com/rack}]}
---
apiVersion: v1
kind: Node
metadata: {name: a0, labels: {example.com/rack: a}}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: a1, labels: {example.com/rack: a}}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: b0, labels: {example.com/rack: b}}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: b1, labels: {example.com/rack: b}}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: c0, labels: {example.com/rack: c}}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: c1, labels: {example.com/rack: c}}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: train}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        spec:
          schedulerName: kai-scheduler
          containers: [{name: pytorch, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
    Worker:
      replicas: 4
      template:
        metadata:
          annotations:
            kai.scheduler/topology: hall
            kai.scheduler/segment-size: '2'
            kai.scheduler/segment-topology-required-placement: example.com/rack
        spec:
          schedulerName: kai-scheduler
          containers: [{name: pytorch, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
