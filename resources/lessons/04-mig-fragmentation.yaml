apiVersion: stowage/v1
kind: Lesson
metadata: {name: mig-fragmentation}
spec:
  title: MIG and fragmentation
  summary: Partitions have fixed places, so a GPU that is mostly free can have no room.
  length: 7m
  steps:
  - text: >
      The first GPU here is partitioned on demand, which in NVIDIA's driver is an alpha feature. The driver lists every
      partition that could be cut, and counters keep overlapping ones apart. A 3g.40gb can start only at slice 0 or 4.
    select: node/h100-0/gpu-0
  - text: A notebook takes the smallest partition, then three course exercises do, and then a second notebook.
    at: 5m
    select: node/h100-0/gpu-0
    facts: [{runningPods: 5}]
  - text: The course has ended, and five of the seven small places are free. Does a 3g.40gb fit?
    at: 12m
    select: node/h100-0
    facts: [{runningPods: 2}]
    choices: ["Yes", "Yes, once a notebook has been slid aside", "No"]
    answer: 3
    reveal:
      text: >
        One notebook stands in each half of the GPU. A partition cannot move while its pod runs, and the allocator
        takes the first one that is free, with no thought for what comes later.
      at: 20m
      select: node/h100-0/gpu-0
      facts: [{workload: Deployment/finetune, waitingOn: Scheduler}]
  goal:
    text: Get finetune running on this GPU, with both notebooks there at the end.
    hint: Select notebook-2's partition, go to its pod and delete it, and see where its replacement goes.
    select: deployment/default/finetune
    expect:
    - {title: finetune and both notebooks run, runningWorkloads: 3}
    - {title: there is one server, nodes: 1}
  solution:
    text: The second notebook starts after the course, beside the first. Only a restart undoes fragmentation.
    select: node/h100-0/gpu-0
    change:
      patch: [{object: Deployment/default/notebook-2, merge: {metadata: {annotations: {stowage/submit-at: 13m}}}}]
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: mig-fragmentation}
spec:
  kubernetesVersion: "1.37"
  until: 40m
---
apiVersion: stowage/v1
kind: Machine
metadata: {name: h100-one-mig}
spec:
  extends: hgx-h100
  offer: [{gpus: 0, as: DynamicMIG}]
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: h100-one-mig, replicas: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: small}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: mig.nvidia.com
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "1g.10gb"'}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: half}
spec:
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: mig.nvidia.com
          selectors: [{cel: {expression: 'device.attributes["gpu.nvidia.com"].profile == "3g.40gb"'}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: notebook-1, annotations: {stowage/submit-at: 30s}}
spec:
  replicas: 1
  selector: {matchLabels: {app: notebook-1}}
  template:
    metadata: {labels: {app: notebook-1}}
    spec:
      resourceClaims: [{name: devices, resourceClaimTemplateName: small}]
      containers: [{name: main, image: notebook-1, resources: {claims: [{name: devices}]}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: course
  annotations: {stowage/submit-at: 1m, stowage/duration: 10m}
spec:
  parallelism: 3
  completions: 3
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: devices, resourceClaimTemplateName: small}]
      containers: [{name: main, image: course, resources: {claims: [{name: devices}]}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: notebook-2, annotations: {stowage/submit-at: 2m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: notebook-2}}
  template:
    metadata: {labels: {app: notebook-2}}
    spec:
      resourceClaims: [{name: devices, resourceClaimTemplateName: small}]
      containers: [{name: main, image: notebook-2, resources: {claims: [{name: devices}]}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: finetune, annotations: {stowage/submit-at: 15m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: finetune}}
  template:
    metadata: {labels: {app: finetune}}
    spec:
      resourceClaims: [{name: devices, resourceClaimTemplateName: half}]
      containers: [{name: main, image: finetune, resources: {claims: [{name: devices}]}}]
