# minResources is read from the template, before limits stand in for requests. So the job is admitted past the
# capability, and its pod is held back instead.
# args: --until 5m
# expect: pod("sly") | .phase == "Pending" and .reason == "Unschedulable"
# expect: pods("frank") == []
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: small}
spec: {capability: {nvidia.com/gpu: 2}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sly, namespace: ml}
spec:
  queue: small
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: frank, namespace: ml}
spec:
  queue: small
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
