apiVersion: stowage/v1
kind: Lesson
metadata: {name: gpu-and-nic}
spec:
  title: A GPU and its NIC
  summary: One claim for two devices that must share a PCIe root.
  length: 6m
  steps:
  - text: >
      Inside this server each GPU shares a PCIe switch, and so a PCIe root, with one NIC. Traffic between the two turns
      round at the switch, which is what makes GPUDirect RDMA fast.
    select: node/h100-0
  - text: A render service holds four GPUs, and a storage gateway four NICs. Four of each are free.
    at: 2m
    select: node/h100-0
    facts: [{gpusHeld: 4, runningWorkloads: 2}]
  - text: >
      A trainer claims one GPU and one NIC, with matchAttribute: resource.kubernetes.io/pcieRoot. What happens?
    select: node/h100-0
    choices: [It runs, It waits, The gateway is moved to make room]
    answer: 2
    reveal:
      text: >
        The free GPUs are on one side of the server and the free NICs on the other. A constraint is a rule, not a
        preference, and the scheduler never takes back an allocation to tidy up.
      at: 10m
      select: deployment/default/trainer
      facts: [{workload: Deployment/trainer, waitingOn: Scheduler}, {preemptions: 0}]
  goal:
    text: Get all three running on this server. Dropping the constraint would do it, slowly; find a way that keeps it.
    hint: The gateway's claim template selects NICs by NUMA node. It would be as happy on the other one.
    select: deployment/default/gateway
    expect:
    - {title: all three run, runningWorkloads: 3}
    - {title: there is one server, nodes: 1}
  solution:
    text: The gateway takes the NICs beside the GPUs that need none. That leaves four whole pairs.
    select: node/h100-0
    change:
      patch:
      - object: ResourceClaimTemplate/default/four-nics
        merge:
          spec:
            spec:
              devices:
                requests:
                - name: nic
                  exactly:
                    deviceClassName: dra.net
                    count: 4
                    selectors: [{cel: {expression: 'device.attributes["dra.net"].numaNode == 0'}}]
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: gpu-and-nic}
spec:
  kubernetesVersion: "1.37"
  until: 30m
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, replicas: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: four-gpus}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 4}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: four-nics}
spec:
  spec:
    devices:
      requests:
      - name: nic
        exactly:
          deviceClassName: dra.net
          count: 4
          selectors: [{cel: {expression: 'device.attributes["dra.net"].numaNode == 1'}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: pair}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}
      - {name: nic, exactly: {deviceClassName: dra.net}}
      constraints: [{matchAttribute: resource.kubernetes.io/pcieRoot}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: render, annotations: {stowage/submit-at: 1m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: render}}
  template:
    metadata: {labels: {app: render}}
    spec:
      resourceClaims: [{name: devices, resourceClaimTemplateName: four-gpus}]
      containers: [{name: main, image: render, resources: {claims: [{name: devices}]}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gateway, annotations: {stowage/submit-at: 1m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: gateway}}
  template:
    metadata: {labels: {app: gateway}}
    spec:
      resourceClaims: [{name: devices, resourceClaimTemplateName: four-nics}]
      containers: [{name: main, image: gateway, resources: {claims: [{name: devices}]}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: trainer, annotations: {stowage/submit-at: 5m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: trainer}}
  template:
    metadata: {labels: {app: trainer}}
    spec:
      resourceClaims: [{name: devices, resourceClaimTemplateName: pair}]
      containers: [{name: main, image: trainer, resources: {claims: [{name: devices}]}}]
