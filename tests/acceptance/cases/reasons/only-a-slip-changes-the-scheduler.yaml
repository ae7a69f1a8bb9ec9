# A name that is nearly a modelled one is corrected, unless that scheduler shows signs of life. Another's is left alone.
# ask: explain pod/slip => first_fix("correct its scheduler from default-schedular to default-scheduler")
# ask: explain pod/private => .fixes == []
# ask: explain pod/alive -n ml => .fixes == []
apiVersion: v1
kind: Node
metadata: {name: gpu, creationTimestamp: '2026-03-02T10:00:00Z'}
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Pod
metadata: {name: slip}
spec:
  schedulerName: default-schedular
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: private}
spec:
  schedulerName: team-scheduler
  containers: [{name: main, image: example.com/app, resources: {limits: {cpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: alive, namespace: ml, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  schedulerName: vulcano
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1}}}]
status:
  phase: Pending
  conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: 'its team is over its share'}]
