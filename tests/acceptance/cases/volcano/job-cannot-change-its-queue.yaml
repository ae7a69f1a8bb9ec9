# expect: noticed("refuses this edit") and (.queues[] | select(.name == "other") | [.quotas[]?.used] | add // 0) == 0 and running("train") == 2
{apiVersion: v1, kind: Node, metadata: {name: n1}, status: {allocatable: {cpu: 64, pods: 110, nvidia.com/gpu: 8}}}
---
{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: other}, spec: {}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: train}
spec:
  tasks:
  - name: worker
    replicas: 2
    template:
      spec:
        containers: [{name: main, resources: {requests: {nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: stowage/v1
kind: Scenario
spec:
  timeline:
  - at: 1m
    apply:
    - apiVersion: batch.volcano.sh/v1alpha1
      kind: Job
      metadata: {name: train}
      spec:
        queue: other
        tasks:
        - name: worker
          replicas: 3
          template:
            spec:
              containers: [{name: main, resources: {requests: {nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
