# A NodePool's taints and labels are on its nodes, a label of the user's own takes the value that the pod needs, and only
# the zones and generations that it allows are used. Gte counts its bound in.
# expect: running("tolerant") == 1 and pending("plain") == 1 and pool_size("a100") == 0
# expect: domains_of("tolerant"; "topology.kubernetes.io/zone") == ["b"] and domains_of("tolerant"; "tier") == ["gold"]
# expect: any(.events[]; .message == "Failed to schedule pod, did not tolerate taint")
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  autoscaler: {model: Karpenter}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec:
  machine: hgx-h100
  deviceMode: DevicePlugin
  maxReplicas: 8
  zones: [a, b]
  pricePerHour: 55
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: a100}
spec:
  machine: hgx-a100-40
  deviceMode: DevicePlugin
  maxReplicas: 8
  zones: [a, b]
  pricePerHour: 22
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template:
    metadata: {labels: {tier: gold}}
    spec:
      taints: [{key: nvidia.com/gpu, effect: NoSchedule}]
      requirements:
      - {key: topology.kubernetes.io/zone, operator: In, values: [b]}
      - {key: example.com/team, operator: In, values: [speech, vision]}
      - {key: karpenter.k8s.aws/instance-generation, operator: Gte, values: ["5"]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: tolerant}
spec:
  replicas: 1
  selector: {matchLabels: {app: tolerant}}
  template:
    metadata: {labels: {app: tolerant}}
    spec:
      nodeSelector: {example.com/team: vision}
      tolerations: [{key: nvidia.com/gpu, operator: Exists}]
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: plain}
spec:
  replicas: 1
  selector: {matchLabels: {app: plain}}
  template:
    metadata: {labels: {app: plain}}
    spec:
      containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]
