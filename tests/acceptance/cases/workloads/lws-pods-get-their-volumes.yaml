# As under a StatefulSet, each pod has a claim TEMPLATE-POD. The leader's is bound to a volume on one node, and the
# worker's names a class that is not there.
# expect: pod("serve-0").node == "b" and pod("serve-0-1").phase == "Pending"
---
apiVersion: v1
kind: Node
metadata: {name: a, labels: {host: a}}
status: {allocatable: {pods: "110"}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {host: b}}
status: {allocatable: {pods: "110"}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec:
  capacity: {storage: 1Gi}
  claimRef: {namespace: default, name: cache-serve-0}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: host, operator: In, values: [b]}]}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: cache-serve-0}
spec: {volumeName: disk, resources: {requests: {storage: 1Gi}}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve}
spec:
  leaderWorkerTemplate:
    size: 2
    workerTemplate: {spec: {containers: [{name: main, image: work}]}}
    volumeClaimTemplates:
    - metadata: {name: cache}
      spec: {storageClassName: absent, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
