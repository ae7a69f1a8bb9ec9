apiVersion: stowage/v1
kind: Lesson
metadata: {name: preempting-a-group}
spec:
  title: Preempting a whole group
  summary: A gang starts whole, but by default it is preempted one pod at a time.
  length: 6m
  steps:
  - text: A gang of four pods trains on all sixteen GPUs, at low priority. It works only while all four run.
    at: 5m
    select: job/default/train
    facts: [{workload: Job/train, runningPods: 4}]
  - text: An urgent pod needs four GPUs. How many of the gang's pods does the scheduler preempt?
    choices: ["None: a gang is protected", One, All four]
    answer: 2
    reveal:
      text: >
        minCount is a rule for starting, and no more. The other three pods keep twelve GPUs and do nothing with them,
        while evaluate, which needs eight, waits.
      at: 30m
      select: job/default/train
      facts:
      - {preemptions: 1}
      - {workload: Job/train, gpusHeld: 12}
      - {workload: Job/evaluate, state: Waiting}
  goal:
    text: Have the gang give up all its GPUs when it loses one pod, so that evaluate runs beside the urgent job.
    hint: A PodGroup has a disruptionMode. Rewind to the start before you edit it.
    select: job/default/train
    expect:
    - {title: the whole gang is preempted, preemptions: 4}
    - {title: evaluate runs at 30m, at: 30m, workload: Job/evaluate, state: Running}
  solution:
    text: With disruptionMode all, the group is one victim. It comes back whole when sixteen GPUs are free again.
    select: job/default/train
    change:
      patch: [{object: PodGroup/default/train, merge: {spec: {disruptionMode: {all: {}}}}}]
    facts: [{workload: Job/train, gpusHeld: 0}, {at: 2h, workload: Job/train, runningPods: 4}]
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: preempting-a-group}
spec:
  kubernetesVersion: "1.37"
  until: 2h
  featureGates: {GenericWorkload: true}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 2}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: urgent}
value: 1000
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PodGroup
metadata: {name: train}
spec:
  schedulingPolicy: {gang: {minCount: 4}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  annotations: {stowage/duration: 8h, stowage/lockstep: "true"}
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      schedulingGroup: {podGroupName: train}
      containers: [{name: main, image: train, resources: {limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: urgent
  annotations: {stowage/submit-at: 10m, stowage/duration: 1h}
spec:
  parallelism: 1
  completions: 1
  template:
    spec:
      restartPolicy: Never
      priorityClassName: urgent
      containers: [{name: main, image: urgent, resources: {limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: evaluate
  annotations: {stowage/submit-at: 20m, stowage/duration: 30m}
spec:
  parallelism: 1
  completions: 1
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: evaluate, resources: {limits: {nvidia.com/gpu: 8}}}]
