# Five pods of a scheduler that is not modelled make four causes, by the ordinary filters and by what it recorded. The
# message is only ever the recorded one, and no fix takes a pod away from its scheduler.
# expect: pod("big-a").message == pod("big-a").recordedMessage and pod("silent").message == null
# ask: review => (.causes | length) == 4 and all(.causes[]; .cause | test("^yunikorn is not modelled.*Stowage's own reading"))
# ask: review => any(.causes[]; .pods == 2 and (.cause | test(": 3 to 5 pods are ahead.*Needs 4 nvidia.com/gpu")))
# ask: review => .agreement.recorded == 0 and all(.causes[].workloads[]; .agreement == "OwnReading" and .message == .recordedMessage)
# ask: explain pod/held -n ml => says("A server has room for it") and .message == "queue root.ml has no quota left" and .fixes == []
# ask: explain pod/silent -n ml => says("own reading.*16 nvidia.com/gpu") and .message == "" and .ownReadingFor == "yunikorn"
apiVersion: v1
kind: Node
metadata: {name: gpu, creationTimestamp: '2026-03-02T10:00:00Z'}
status: {allocatable: {cpu: 32, memory: 128Gi, pods: 110, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Pod
metadata: {name: runs, namespace: ml, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  schedulerName: yunikorn
  nodeName: gpu
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 6}}}]
status:
  phase: Running
---
apiVersion: v1
kind: Pod
metadata: {name: big-a, namespace: ml, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  schedulerName: yunikorn
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 4}}}]
status:
  phase: Pending
  conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: 'ml/big-a is waiting for cluster resources: 3 pods are ahead'}]
---
apiVersion: v1
kind: Pod
metadata: {name: big-b, namespace: ml, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  schedulerName: yunikorn
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 4}}}]
status:
  phase: Pending
  conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: 'ml/big-b is waiting for cluster resources: 5 pods are ahead'}]
---
apiVersion: v1
kind: Pod
metadata: {name: big-c, namespace: ml, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  schedulerName: yunikorn
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 4}}}]
status:
  phase: Pending
  conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: 'queue root.ml has no quota left'}]
---
apiVersion: v1
kind: Pod
metadata: {name: held, namespace: ml, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  schedulerName: yunikorn
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 1}}}]
status:
  phase: Pending
  conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: 'queue root.ml has no quota left'}]
---
apiVersion: v1
kind: Pod
metadata: {name: silent, namespace: ml, creationTimestamp: '2026-03-02T10:00:00Z'}
spec:
  schedulerName: yunikorn
  containers: [{name: main, image: example.com/app, resources: {limits: {nvidia.com/gpu: 16}}}]
status:
  phase: Pending
