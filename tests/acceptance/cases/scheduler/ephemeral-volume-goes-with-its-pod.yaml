# A generic ephemeral volume is deleted with its pod, so the pod that takes its name gets a new one, in whichever zone
# it lands.
# expect: [pods("db")[] | [.node, .phase]] | sort == [["n1", "Failed"], ["n2", "Running"]]
apiVersion: v1
kind: Node
metadata: {name: n1, labels: {topology.kubernetes.io/zone: a}}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: n2, labels: {topology.kubernetes.io/zone: b}}
spec: {unschedulable: true}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: disk}
provisioner: disk.example
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers: [{name: main, image: work}]
      volumes:
      - name: scratch
        ephemeral:
          volumeClaimTemplate:
            spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  timeline:
  - {at: 1m, uncordon: n2}
  - {at: 2m, drain: n1}
