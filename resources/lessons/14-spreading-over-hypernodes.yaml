apiVersion: stowage/v1
kind: Lesson
metadata: {name: spreading-over-hypernodes}
spec:
  title: Spreading replicas over HyperNodes
  summary: Keep each replica's pods together, and the replicas apart.
  length: 7m
  steps:
  - text: >
      Volcano knows these two racks as HyperNodes. A chat service has two replicas, each a gang of two servers that must
      share a rack.
    facts: [{nodes: 8}]
  - text: Where does the second replica go?
    choices: [Into the same rack as the first, Into the other rack]
    answer: 1
    reveal:
      text: >
        Volcano fills the fullest HyperNode that has room, to keep whole racks free. So when that rack loses power at
        thirty minutes, the whole service goes with it.
      at: 30m30s
      facts: [{runningWorkloads: 0}]
  - text: >
      Now each PodGroup has a required anti-affinity to the others, by rack, so one replica outlives the failure. That
      takes the plugin group-topology-affinity, which is off by default. A third replica comes, with the same rule.
      Half the servers are free. Does it start?
    at: 5m
    change:
      patch:
      - object: PodGroup/serve/chat-1
        merge: &apart
          spec:
            topologyAffinity:
              podGroupAntiAffinity:
                required: [{podGroupSelector: {matchLabels: {model: chat}}, topologyTierName: rack}]
      - {object: PodGroup/serve/chat-2, merge: *apart}
      put:
      - apiVersion: scheduling.volcano.sh/v1beta1
        kind: PodGroup
        metadata: {name: chat-3, namespace: serve, labels: {model: chat}}
        spec:
          minMember: 2
          networkTopology: {mode: hard, highestTierName: rack}
          topologyAffinity:
            podGroupAntiAffinity:
              required: [{podGroupSelector: {matchLabels: {model: chat}}, topologyTierName: rack}]
      - apiVersion: apps/v1
        kind: Deployment
        metadata: {name: chat-3, namespace: serve, annotations: {stowage/submit-at: 10m}}
        spec:
          replicas: 2
          selector: {matchLabels: {app: chat-3}}
          template:
            metadata: {labels: {app: chat-3}, annotations: {scheduling.k8s.io/group-name: chat-3}}
            spec:
              schedulerName: volcano
              containers: [{name: main, image: chat, resources: {limits: {cpu: 1, nvidia.com/gpu: 8}}}]
    facts: [{at: 30m30s, runningWorkloads: 1}]
    choices: ["Yes", "No"]
    answer: 2
    reveal:
      text: A required rule allows one replica to a rack, however much room there is.
      at: 20m
      select: deployment/serve/chat-3
      facts: [{workload: Deployment/serve/chat-3, state: Waiting}, {gpusHeld: 32}]
  goal:
    text: Run all three replicas on these eight servers, and still have one working when a rack fails.
    hint: >
      A rule can be "preferred", with a weight, in place of "required". Edit the third replica's PodGroup in the YAML tab.
    select: deployment/serve/chat-3
    expect:
    - {title: three replicas run, at: 29m, runningWorkloads: 3, nodes: 8}
    - {title: one outlives the rack, at: 30m30s, runningWorkloads: {atLeast: 1}}
  solution:
    text: >
      The third replica would rather have a rack of its own, but shares one when none is left. Volcano checks only the
      newcomer's rules, so the other two do not keep it out. Kubernetes' own pod anti-affinity would.
    change:
      patch:
      - object: PodGroup/serve/chat-3
        merge:
          spec:
            topologyAffinity:
              podGroupAntiAffinity:
                required: null
                preferred: [{podGroupSelector: {matchLabels: {model: chat}}, topologyTierName: rack, weight: 100}]
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: spreading-over-hypernodes}
spec:
  kubernetesVersion: "1.37"
  until: 35m
  timeline: [{at: 30m, failNodes: {stowage/rack: h100-rack-0}}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, backfill"
    tiers:
    - plugins: [{name: priority}, {name: gang}, {name: conformance}]
    - plugins: [{name: predicates}, {name: nodeorder}, {name: group-topology-affinity}, {name: network-topology-aware}]
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 8, nodesPerRack: 4}
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata: {name: rack-0}
spec:
  tier: 1
  tierName: rack
  members: [{type: Node, selector: {labelMatch: {matchLabels: {stowage/rack: h100-rack-0}}}}]
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata: {name: rack-1}
spec:
  tier: 1
  tierName: rack
  members: [{type: Node, selector: {labelMatch: {matchLabels: {stowage/rack: h100-rack-1}}}}]
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: chat-1, namespace: serve, labels: {model: chat}}
spec:
  minMember: 2
  networkTopology: {mode: hard, highestTierName: rack}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: chat-1, namespace: serve, annotations: {stowage/submit-at: 1m}}
spec:
  replicas: 2
  selector: {matchLabels: {app: chat-1}}
  template:
    metadata: {labels: {app: chat-1}, annotations: {scheduling.k8s.io/group-name: chat-1}}
    spec:
      schedulerName: volcano
      containers: [{name: main, image: chat, resources: {limits: {cpu: 1, nvidia.com/gpu: 8}}}]
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata: {name: chat-2, namespace: serve, labels: {model: chat}}
spec:
  minMember: 2
  networkTopology: {mode: hard, highestTierName: rack}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: chat-2, namespace: serve, annotations: {stowage/submit-at: 2m}}
spec:
  replicas: 2
  selector: {matchLabels: {app: chat-2}}
  template:
    metadata: {labels: {app: chat-2}, annotations: {scheduling.k8s.io/group-name: chat-2}}
    spec:
      schedulerName: volcano
      containers: [{name: main, image: chat, resources: {limits: {cpu: 1, nvidia.com/gpu: 8}}}]
