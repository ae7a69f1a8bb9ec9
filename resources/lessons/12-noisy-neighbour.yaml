apiVersion: stowage/v1
kind: Lesson
metadata: {name: noisy-neighbour}
spec:
  title: The noisy neighbour and fair share
  summary: Volcano's fairshare plugin changes who goes next. It never takes a GPU away.
  length: 7m
  steps:
  - text: One team has submitted six jobs to Volcano, of one server and one hour each. The cluster has two servers.
    at: 10m
    facts: [{namespace: noisy, runningWorkloads: 2, waitingWorkloads: 4}]
  - text: At twenty minutes the vision team submits one small job. When does it start?
    choices: [At once, At one hour, At three hours]
    answer: 3
    reveal:
      text: Jobs that are otherwise equal go by age, so it waits for the whole sweep.
      at: 190m
      view: tenants
      facts: [{workload: Job/vision/detect, wait: {atLeast: 159m, atMost: 162m}}]
  - text: Run it again with the fairshare plugin, which favours the namespace that has used least. When does it start now?
    at: 10m
    change:
      patch:
      - &fair
        object: ConfigMap/volcano-system/volcano-scheduler-configmap
        merge:
          data:
            volcano-scheduler.conf: |
              actions: "enqueue, allocate, backfill"
              tiers:
              - plugins: [{name: priority}, {name: gang}, {name: conformance}, {name: fairshare}]
              - plugins: [{name: drf}, {name: predicates}, {name: nodeorder}]
    choices: [At once, At one hour, At three hours]
    answer: 2
    reveal:
      text: >
        It goes to the head of the queue, and waits there for a job to end. This plugin evicts nobody, though Kueue's
        fair sharing can.
      at: 70m
      view: tenants
      facts: [{workload: Job/vision/detect, wait: {atLeast: 39m, atMost: 42m}}, {preemptions: 0}]
  goal:
    text: The plugin is off again. Get vision started within 45 minutes, with no eviction and no new server.
    hint: The switch is on the left of the Tenants view. Watch the list of who goes next.
    at: 30m
    view: tenants
    change:
      patch:
      - object: ConfigMap/volcano-system/volcano-scheduler-configmap
        merge:
          data:
            volcano-scheduler.conf: |
              actions: "enqueue, allocate, backfill"
              tiers:
              - plugins: [{name: priority}, {name: gang}, {name: conformance}]
              - plugins: [{name: drf}, {name: predicates}, {name: nodeorder}]
    expect:
    - {title: vision starts within 45 minutes, workload: Job/vision/detect, wait: {atMost: 45m}}
    - {title: the sweep still finishes, namespace: noisy, succeededWorkloads: 6}
    - {title: nobody is evicted and nothing is bought, preemptions: 0, nodes: 2}
  solution:
    text: Vision is next in line. To start at once, it would need GPUs that are kept free for it, or the right to evict.
    view: tenants
    change: {patch: [*fair]}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: noisy-neighbour}
spec:
  kubernetesVersion: "1.37"
  until: 4h
---
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, backfill"
    tiers:
    - plugins: [{name: priority}, {name: gang}, {name: conformance}]
    - plugins: [{name: drf}, {name: predicates}, {name: nodeorder}]
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 2, pricePerHour: 55}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-1, namespace: noisy, annotations: {stowage/duration: 1h}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: trainer, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-2, namespace: noisy, annotations: {stowage/duration: 1h}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: trainer, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-3, namespace: noisy, annotations: {stowage/duration: 1h}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: trainer, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-4, namespace: noisy, annotations: {stowage/duration: 1h}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: trainer, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-5, namespace: noisy, annotations: {stowage/duration: 1h}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: trainer, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-6, namespace: noisy, annotations: {stowage/duration: 1h}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: trainer, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: detect, namespace: vision, annotations: {stowage/submit-at: 20m, stowage/duration: 30m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: trainer, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}
