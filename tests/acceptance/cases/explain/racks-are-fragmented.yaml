# Each of two racks has a small pod on one server, and the gang needs two whole servers in one rack.
# expect: pending("train") == 2
---
{apiVersion: v1, kind: Node, metadata: {name: a1, labels: {kubernetes.io/hostname: a1, rack: a}}, spec: {},
 status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 4}}}
---
{apiVersion: v1, kind: Node, metadata: {name: a2, labels: {kubernetes.io/hostname: a2, rack: a}}, spec: {},
 status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 4}}}
---
{apiVersion: v1, kind: Node, metadata: {name: b1, labels: {kubernetes.io/hostname: b1, rack: b}}, spec: {},
 status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 4}}}
---
{apiVersion: v1, kind: Node, metadata: {name: b2, labels: {kubernetes.io/hostname: b2, rack: b}}, spec: {},
 status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 4}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: small-a}, spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}],
 nodeName: a1}}
---
{apiVersion: v1, kind: Pod, metadata: {name: small-b}, spec: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}],
 nodeName: b1}}
---
{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: train},
 spec: {schedulingPolicy: {gang: {minCount: 2}}, schedulingConstraints: {topology: [{key: rack}]}}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: train}, spec: {parallelism: 2, completions: 2, template: {spec: {
 restartPolicy: Never, schedulingGroup: {podGroupName: train},
 containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}}}}
