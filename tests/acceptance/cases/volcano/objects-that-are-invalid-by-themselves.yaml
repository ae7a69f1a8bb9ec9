# Each fault is listed.
# refuse: Queue/q: spec: deserved\[cpu\] must be >= guarantee
# refuse: Job/ml/short: spec.minAvailable: must not be greater
# refuse: Job/ml/loop: spec.tasks: dependsOn
# refuse: HyperNode/h: .*pattern: missing
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: q}
spec: {guarantee: {resource: {cpu: 2}}, deserved: {cpu: 1}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: short, namespace: ml}
spec:
  minAvailable: 3
  tasks:
  - name: worker
    replicas: 2
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: loop, namespace: ml}
spec:
  tasks:
  - name: worker
    replicas: 1
    dependsOn: {name: [worker]}
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata: {name: h}
spec:
  tier: 1
  tierName: rack
  members:
  - {type: Node, selector: {regexMatch: {pattern: "("}}}
