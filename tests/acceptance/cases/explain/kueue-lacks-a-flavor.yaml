# The ClusterQueue names a flavor that does not exist.
# expect: [.workloads[] | select(.state == "Waiting")] | length == 1
---
{apiVersion: v1, kind: Node, metadata: {name: a, labels: {kubernetes.io/hostname: a}}, spec: {},
 status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 4}}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: team}, spec: {namespaceSelector: {},
 resourceGroups: [{coveredResources: [nvidia.com/gpu], flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 4}]}]}]}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: main}, spec: {clusterQueue: team}}
---
{apiVersion: batch/v1, kind: Job, metadata: {name: train, labels: {kueue.x-k8s.io/queue-name: main}}, spec: {template: {spec: {restartPolicy: Never,
 containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}}}}
