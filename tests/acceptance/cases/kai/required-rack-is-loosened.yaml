# No rack has two free servers. The fix keeps the wish and drops the requirement.
# args: --until 30m
# expect: pending("train") == 2
# ask: explain job/train => offers("prefer one example.com/rack, and do not require it")
apiVersion: kai.scheduler/v1alpha1
kind: Topology
metadata: {name: hall}
spec: {levels: [{nodeLabel: example.com/rack}]}
---
apiVersion: v1
kind: Node
metadata: {name: a, labels: {example.com/rack: a}}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {example.com/rack: b}}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, annotations: {kai.scheduler/batch-min-member: '2', kai.scheduler/topology: hall,
  kai.scheduler/topology-required-placement: example.com/rack}}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      schedulerName: kai-scheduler
      restartPolicy: Never
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
