# With WaitForFirstConsumer the disk is made in the zone of its first pod, and later pods are held to that zone.
# expect: pod("first").node == "n2" and pod("follower").node == "n2"
# expect: pod("elsewhere").message | contains("1 node(s) didn't match PersistentVolume's node affinity")
apiVersion: v1
kind: Node
metadata: {name: n1, labels: {topology.kubernetes.io/zone: a}}
status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: n2, labels: {topology.kubernetes.io/zone: b}}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: disk}
provisioner: disk.example
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: first}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: data}}]
  nodeSelector: {topology.kubernetes.io/zone: b}
  containers: [{name: main, image: work, resources: {requests: {cpu: 4}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: follower}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: elsewhere}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: data}}]
  nodeSelector: {topology.kubernetes.io/zone: a}
  containers: [{name: main, image: work}]
