# A pod that names its node is taken as placed. The second would be refused by the kubelet, which gets a notice.
# expect: running("first") + running("second") == 2
# expect: [.notices[] | [.object, (.message | contains("too little cpu"))]] == [["Pod/default/second", true]]
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: v1
kind: Pod
metadata: {name: first}
spec:
  nodeName: n1
  containers: [{name: main, image: work, resources: {requests: {cpu: 8}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: second}
spec:
  nodeName: n1
  containers: [{name: main, image: work, resources: {requests: {cpu: 1}}}]
