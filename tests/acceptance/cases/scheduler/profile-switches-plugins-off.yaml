# Each profile lacks one plugin: the first ignores taints, and the second never preempts, so its message has no word of
# preemption.
# expect: pod("blind").node == "tainted"
# expect: pod("usual").message | contains("1 node(s) had untolerated taint(s)")
# expect: pod("gentle").message | contains("1 Insufficient cpu") and (contains("preemption") | not)
# expect: running("filler") == 1
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
- schedulerName: default-scheduler
- schedulerName: blind
  plugins: {multiPoint: {disabled: [{name: TaintToleration}]}}
- schedulerName: gentle
  plugins: {postFilter: {disabled: [{name: DefaultPreemption}]}}
---
apiVersion: v1
kind: Node
metadata: {name: open}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: tainted}
spec: {taints: [{key: reserved, effect: NoSchedule}]}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 10
---
apiVersion: v1
kind: Pod
metadata: {name: filler}
spec:
  containers: [{name: main, image: work, resources: {requests: {cpu: 8}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: usual}
spec:
  containers: [{name: main, image: work, resources: {requests: {cpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: blind}
spec:
  schedulerName: blind
  containers: [{name: main, image: work, resources: {requests: {cpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: gentle, annotations: {stowage/submit-at: 1m}}
spec:
  schedulerName: gentle
  priorityClassName: high
  containers: [{name: main, image: work, resources: {requests: {cpu: 1}}}]
