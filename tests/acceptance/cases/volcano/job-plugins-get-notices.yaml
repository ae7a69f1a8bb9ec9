# A plugin gets a notice only where it could change a placement.
# args: --until 1m
# expect: [.notices[] | select(.message | contains("plugins.")) | .line] == [28, 40]
# expect: noticed("plugins.pytorch: .* init container") and noticed("plugins.ray: .* host's network")
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: ordinary}
spec:
  plugins:
    ssh: []
    svc: []
    mpi: ["--master=launcher", "--port=22"]
    pytorch: ["--wait-master-enabled=false"]
  tasks:
  - {name: launcher, replicas: 1, template: {spec: {containers: [{name: main}]}}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: odd}
spec:
  plugins:
    env: []
    pytorch: ["--wait-master-enabled"]
  tasks:
  - {name: launcher, replicas: 1, template: {spec: {containers: [{name: main}]}}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: on-the-host}
spec:
  tasks:
  - {name: head, replicas: 1, template: {spec: {hostNetwork: true, containers: [{name: main}]}}}
  plugins:
    svc: []
    ray: []
