# Nothing makes local volumes. Only n2's is large enough for the first claim; the second takes n1's; the third finds
# none.
# expect: pod("large").node == "n2" and pod("small").node == "n1"
# expect: pod("last").message | contains("2 node(s) didn't find available persistent volumes to bind")
apiVersion: v1
kind: Node
metadata: {name: n1, labels: {topology.kubernetes.io/zone: a}}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: n2, labels: {topology.kubernetes.io/zone: b}}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: disk}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: small}
spec:
  storageClassName: disk
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  local: {path: /mnt/disk}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [a]}]}]}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: large}
spec:
  storageClassName: disk
  accessModes: [ReadWriteOnce]
  capacity: {storage: 100Gi}
  local: {path: /mnt/disk}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [b]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: large}
spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 50Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: small}
spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: last}
spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: large}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: large}}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: small}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: small}}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: last}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: last}}]
  containers: [{name: main, image: work}]
