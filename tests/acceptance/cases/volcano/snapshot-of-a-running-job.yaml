# The Job adopts its recorded PodGroup and pods. It makes only the one that is missing, and the one that has succeeded
# counts towards its gang.
# args: --until 1m
# expect: running("train") == 2 and succeeded("train") == 1 and (.pods | length) == 3
# expect: .podGroups | map([.name, .phase]) == [["train-1f2e", "Running"]]
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 4}}
---
apiVersion: v1
kind: Pod
metadata:
  name: train-worker-0
  namespace: ml
  labels: {volcano.sh/task-spec: worker}
  annotations: {scheduling.k8s.io/group-name: train-1f2e}
  ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: train, controller: true}]
spec:
  schedulerName: volcano
  nodeName: n1
  containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 2}, limits: {nvidia.com/gpu: 2}}}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata:
  name: train-worker-1
  namespace: ml
  labels: {volcano.sh/task-spec: worker}
  annotations: {scheduling.k8s.io/group-name: train-1f2e}
  ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: train, controller: true}]
spec:
  schedulerName: volcano
  nodeName: n1
  containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 2}, limits: {nvidia.com/gpu: 2}}}]
status: {phase: Succeeded}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train, namespace: ml}
spec:
  tasks:
  - name: worker
    replicas: 3
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 2}, limits: {nvidia.com/gpu: 2}}}]
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: train-1f2e
  namespace: ml
  ownerReferences: [{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, name: train, controller: true}]
spec: {minMember: 3}
status: {phase: Running}
