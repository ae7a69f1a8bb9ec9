# The node's driver attaches two volumes. A pod that uses one of those adds none.
# expect: running("two") == 1 and running("sharer") == 1
# expect: pod("third").message | contains("1 node(s) exceed max volume count")
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: n1}
spec: {drivers: [{name: disk.example, nodeID: n1, allocatable: {count: 2}}]}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: disk}
provisioner: disk.example
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: a}
spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: b}
spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: c}
spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: two}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: a}}, {name: v1, persistentVolumeClaim: {claimName: b}}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: third}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: c}}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: sharer}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: b}}]
  containers: [{name: main, image: work}]
