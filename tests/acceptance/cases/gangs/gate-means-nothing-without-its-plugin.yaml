# A profile without the SchedulingGates plugin queues a gated pod, in a group too.
# args: --until 1h
# expect: running("a") == 1
apiVersion: stowage/v1
kind: Scenario
metadata: {name: c}
spec:
  kubernetesVersion: '1.36'
  featureGates: {GenericWorkload: true, GangScheduling: true}
---
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
- schedulerName: default-scheduler
  plugins:
    multiPoint:
      disabled:
      - {name: SchedulingGates}
---
apiVersion: v1
kind: Node
metadata: {name: n1}
status:
  allocatable: {cpu: '64', memory: 512Gi, pods: '110', nvidia.com/gpu: '4'}
---
apiVersion: scheduling.k8s.io/v1alpha2
kind: PodGroup
metadata: {name: g}
spec:
  schedulingPolicy:
    gang: {minCount: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  restartPolicy: Never
  containers:
  - name: m
    image: w
    resources:
      limits: {nvidia.com/gpu: 1}
  schedulingGates:
  - {name: x.io/h}
  schedulingGroup: {podGroupName: g}
