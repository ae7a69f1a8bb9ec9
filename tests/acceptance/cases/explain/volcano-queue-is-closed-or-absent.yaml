# One Job's queue is closed, and the other's does not exist.
# expect: [.workloads[] | select(.state == "Waiting")] | length == 2
---
{apiVersion: v1, kind: Node, metadata: {name: a, labels: {kubernetes.io/hostname: a}}, spec: {},
 status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 4}}}
---
{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: shut}, status: {state: Closed}}
---
{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, metadata: {name: late}, spec: {queue: shut, tasks: [{name: work, replicas: 2,
 template: {spec: {containers: [{name: main, resources: {requests: {cpu: 1}}}]}}}]}}
---
{apiVersion: batch.volcano.sh/v1alpha1, kind: Job, metadata: {name: lost}, spec: {queue: research, tasks: [{name: work, replicas: 2,
 template: {spec: {containers: [{name: main, resources: {requests: {cpu: 1}}}]}}}]}}
