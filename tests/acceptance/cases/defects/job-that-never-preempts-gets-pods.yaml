# 1.37.2 refuses the PodGroup that the Job controller makes.
# expect: running("train") == 2 and noticed("defect.*1.37.*never preempts")
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  kubernetesVersion: "1.37"
  featureGates: {GenericWorkload: true, WorkloadWithJob: true, PodGroupPreemptionPolicy: true}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 2}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: patient}
value: 10
preemptionPolicy: Never
---
apiVersion: batch/v1
kind: Job
metadata: {name: train}
spec:
  parallelism: 2
  scheduling: {schedulingPolicy: {gang: {}}}
  template:
    spec:
      restartPolicy: Never
      priorityClassName: patient
      containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
