apiVersion: stowage/v1
kind: Lesson
metadata: {name: composite-groups}
spec:
  title: Composite groups and a shared claim
  summary: A tree of gangs, in one zone and each in one rack, with one claim for a whole group.
  length: 8m
  steps:
  - text: >
      Zone a has nine servers, in racks of three. Zone b has eight, in racks of four. The gates for composite groups,
      topology and group claims are on here; in 1.37 all of them are off by default.
    facts: [{pool: a, nodes: 9}, {pool: b, nodes: 8}]
  - text: >
      A service has four prefill servers that must share a rack, and two decode servers that must share one. A
      CompositePodGroup keeps both groups in one zone. Where does decode go?
    choices: ["Zone a, which has more room", Zone b, Nowhere]
    answer: 2
    reveal:
      text: Decode would fit in either zone. But only zone b has a rack for prefill, and the tree is placed as a whole.
      at: 5m
      select: job/default/decode
      facts: [{workload: Job/prefill, runningPods: 4, racks: 1}, {workload: Job/decode, runningPods: 2, racks: 1}]
  - text: >
      The prefill pods also need a fabric channel, and the cluster has one. Each pod now names a claim template for it.
      How many pods run?
    choices: [All six, "Three: decode, and one of prefill", None]
    answer: 3
    reveal:
      text: >
        A template makes one claim for each pod, so prefill wants four channels. It cannot start, and the composite
        group holds decode back with it.
      select: job/default/prefill
      change:
        patch:
        - object: Job/default/prefill
          merge:
            spec:
              template:
                spec:
                  resourceClaims: [{name: channel, resourceClaimTemplateName: channel}]
                  containers:
                  - {name: main, image: prefill, resources: {limits: {nvidia.com/gpu: 8}, claims: [{name: channel}]}}
      facts: [{runningPods: 0, pendingPods: 6}]
  goal:
    text: Start the service on the one channel, with all four prefill pods sharing it.
    hint: A PodGroup can have resourceClaims too. An entry that matches the pods' own makes one claim for the group.
    select: job/default/prefill
    expect:
    - {title: prefill runs in one rack, workload: Job/prefill, runningPods: 4, racks: 1}
    - {title: decode runs, workload: Job/decode, runningPods: 2}
  solution:
    text: The PodGroup names the same template, so there is one claim, and it lives as long as the group does.
    select: job/default/prefill
    change:
      patch:
      - object: PodGroup/default/prefill
        merge: {spec: {resourceClaims: [{name: channel, resourceClaimTemplateName: channel}]}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: composite-groups}
spec:
  kubernetesVersion: "1.37"
  until: 30m
  featureGates:
    GenericWorkload: true
    TopologyAwareWorkloadScheduling: true
    CompositePodGroup: true
    DRAWorkloadResourceClaims: true
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: a}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 9, nodesPerRack: 3, zones: [zone-a]}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: b}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 8, nodesPerRack: 4, zones: [zone-b]}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: fabric.example.com}
spec: {selectors: [{cel: {expression: device.driver == "fabric.example.com"}}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: fabric}
spec:
  driver: fabric.example.com
  pool: {name: fabric, generation: 1, resourceSliceCount: 1}
  allNodes: true
  devices: [{name: channel-0}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: channel}
spec:
  spec:
    devices:
      requests:
      - {name: channel, exactly: {deviceClassName: fabric.example.com}}
---
apiVersion: scheduling.k8s.io/v1beta1
kind: Workload
metadata: {name: service}
spec:
  compositePodGroupTemplates:
  - name: root
    schedulingPolicy: {gang: {minGroupCount: 2}}
    schedulingConstraints: {topology: [{key: topology.kubernetes.io/zone}]}
    podGroupTemplates:
    - name: prefill
      schedulingPolicy: {gang: {minCount: 4}}
      schedulingConstraints: {topology: [{key: stowage/rack}]}
    - name: decode
      schedulingPolicy: {gang: {minCount: 2}}
      schedulingConstraints: {topology: [{key: stowage/rack}]}
---
apiVersion: scheduling.k8s.io/v1alpha3
kind: CompositePodGroup
metadata: {name: root}
spec:
  workloadRef: {workloadName: service, templateName: root}
  schedulingPolicy: {gang: {minGroupCount: 2}}
  schedulingConstraints: {topology: [{key: topology.kubernetes.io/zone}]}
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: prefill}
spec:
  schedulingPolicy: {gang: {minCount: 4}}
  schedulingConstraints: {topology: [{key: stowage/rack}]}
  parentCompositePodGroupName: root
  workloadRef: {workloadName: service, templateName: prefill}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: prefill
  annotations: {stowage/submit-at: 1m}
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      schedulingGroup: {podGroupName: prefill}
      containers: [{name: main, image: prefill, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: decode}
spec:
  schedulingPolicy: {gang: {minCount: 2}}
  schedulingConstraints: {topology: [{key: stowage/rack}]}
  parentCompositePodGroupName: root
  workloadRef: {workloadName: service, templateName: decode}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: decode
  annotations: {stowage/submit-at: 1m}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      schedulingGroup: {podGroupName: decode}
      containers: [{name: main, image: decode, resources: {limits: {nvidia.com/gpu: 8}}}]
