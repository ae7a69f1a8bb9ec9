# One Job is suspended, and the other names a PriorityClass that does not exist.
# expect: [.workloads[] | select(.state == "Waiting")] | length == 2
---
{apiVersion: v1, kind: Node, metadata: {name: a, labels: {kubernetes.io/hostname: a}}, spec: {},
 status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 4}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: paused}, spec: {suspend: true, template: {spec: {restartPolicy: Never,
 containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: urgent}, spec: {template: {spec: {restartPolicy: Never,
 containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}], priorityClassName: urgent}}}}
