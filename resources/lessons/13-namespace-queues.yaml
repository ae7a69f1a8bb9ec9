apiVersion: stowage/v1
kind: Lesson
metadata: {name: namespace-queues}
spec:
  title: NamespaceQueues
  summary: Teams make their own queues, under a cluster Queue that says who may.
  length: 7m
  steps:
  - text: >
      The platform team owns the Queue research. Vision has made a NamespaceQueue under it, which deserves 16 GPUs, and
      borrows the other 16 while nobody wants them. NamespaceQueues need a Volcano feature gate, which is off by default.
    at: 10m
    view: tenants
    facts: [{namespace: vision, gpusHeld: 32}]
  - text: The speech team makes a NamespaceQueue under research too, and submits a job. Research allows only vision. What happens?
    view: tenants
    choices: [The job goes to the default queue, The job waits its turn, The queue and the job are refused]
    answer: 3
    reveal:
      text: A parent names the namespaces that may hang queues from it. There is no falling back to another queue.
      at: 40m
      select: job/speech/recognise
      facts: [{workload: Job/speech/recognise, waitingOn: Invalid}]
  - text: Research now allows speech, and the reclaim action is on. Does speech get GPUs back from vision?
    at: 10m
    view: tenants
    change:
      patch: [{object: Queue/research, merge: {spec: {allowedNamespaces: [vision, speech]}}}]
    choices: ["Yes: vision only borrowed them", "No"]
    answer: 2
    reveal:
      text: A queue reclaims only up to what it deserves, and speech's queue deserves four GPUs. Its gang needs sixteen.
      at: 40m
      view: tenants
      facts: [{workload: Job/speech/recognise, state: Waiting}, {namespace: vision, gpusHeld: 32}]
  goal:
    text: Get speech's job running, and leave vision what it deserves.
    hint: The blue figures in the table can be edited.
    view: tenants
    expect:
    - {title: speech runs, workload: Job/speech/recognise, state: Running}
    - {title: vision keeps 16 GPUs, namespace: vision, gpusHeld: 16}
  solution:
    text: Speech deserves 16, so reclaim evicts the pods that vision ran on borrowed GPUs.
    view: tenants
    change:
      patch: [{object: NamespaceQueue/speech/train, merge: {spec: {deserved: {nvidia.com/gpu: 16}}}}]
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: namespace-queues}
spec:
  kubernetesVersion: "1.37"
  until: 1h
  featureGates: {NamespaceQueue: true}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, backfill, reclaim"
    tiers:
    - plugins: [{name: priority}, {name: gang}, {name: conformance}, {name: capacity, enableHierarchy: true}]
    - plugins: [{name: drf}, {name: predicates}, {name: nodeorder}, {name: binpack}]
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 4, pricePerHour: 55}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: research}
spec: {allowedNamespaces: [vision], capability: {nvidia.com/gpu: 32}, deserved: {nvidia.com/gpu: 32}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: NamespaceQueue
metadata: {name: train, namespace: vision}
spec: {parent: cluster/research, reclaimable: true, deserved: {nvidia.com/gpu: 16}}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: NamespaceQueue
metadata: {name: train, namespace: speech}
spec: {parent: cluster/research, deserved: {nvidia.com/gpu: 4}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: detect, namespace: vision, annotations: {stowage/duration: 8h}}
spec:
  queue: namespace/train
  minAvailable: 1
  tasks:
  - name: worker
    replicas: 8
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: trainer, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: recognise, namespace: speech, annotations: {stowage/submit-at: 30m, stowage/duration: 2h}}
spec:
  queue: namespace/train
  tasks:
  - name: worker
    replicas: 4
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: trainer, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}
