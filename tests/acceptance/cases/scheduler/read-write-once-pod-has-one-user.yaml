# No node can have a ReadWriteOncePod volume that a pod holds, but a higher priority takes it by preempting the holder.
# expect: pod("holder").reason == "Preempted" and (started("urgent") | near(90; 15))
# expect: pod("peer").message | contains("2 node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod")
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: n2}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 10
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
spec: {storageClassName: disk, accessModes: [ReadWriteOncePod], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: holder}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: peer}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: urgent, annotations: {stowage/submit-at: 1m}}
spec:
  volumes: [{name: v0, persistentVolumeClaim: {claimName: data}}]
  priorityClassName: high
  containers: [{name: main, image: work}]
