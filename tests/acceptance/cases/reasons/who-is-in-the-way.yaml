# The quota of ml has room for 4 GPUs, and "first" holds them. In lab, "busy" holds the one server that "late" selects.
# ask: explain pod/second -n ml => [.inTheWay[].name] == ["first"]
# ask: explain pod/late -n lab => [.inTheWay[].name] == ["busy"]
# ask: explain pod/huge -n ml => .inTheWay == []
{apiVersion: v1, kind: Node, metadata: {name: a, labels: {for: ml}}, status: {allocatable: {pods: 110, nvidia.com/gpu: 8}}}
---
{apiVersion: v1, kind: Node, metadata: {name: b, labels: {for: lab}}, status: {allocatable: {pods: 110, nvidia.com/gpu: 8}}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: gpus, namespace: ml}, spec: {hard: {requests.nvidia.com/gpu: 4}}}
---
apiVersion: v1
kind: Pod
metadata: {name: first, namespace: ml}
spec: {nodeSelector: {for: ml}, containers: [{name: c, image: i, resources: {limits: {nvidia.com/gpu: 4}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: second, namespace: ml}
spec: {nodeSelector: {for: ml}, containers: [{name: c, image: i, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: huge, namespace: ml}
spec: {nodeSelector: {for: ml}, containers: [{name: c, image: i, resources: {limits: {nvidia.com/gpu: 5}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: busy, namespace: lab}
spec: {nodeSelector: {for: lab}, containers: [{name: c, image: i, resources: {limits: {nvidia.com/gpu: 8}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: late, namespace: lab}
spec: {nodeSelector: {for: lab}, containers: [{name: c, image: i, resources: {limits: {nvidia.com/gpu: 1}}}]}
