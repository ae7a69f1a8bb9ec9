# The submitter comes once the cluster is ready and ends the job. The first cluster is shut down a minute later, which
# lets the second become ready; that one stays. In HTTPMode there is no submitter.
# args: --until 1h
# expect: workload("first").state == "Succeeded" and running("first") == 0
# expect: [in_phase("second"; "Succeeded")[] | .startedAt, .endedAt] == [690, 1290]
# expect: workload("second").state == "Succeeded" and running("second") == 2
# expect: workload("http").state == "Succeeded" and (pods("http") | length) == 2
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "2"}}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: http, annotations: {stowage/duration: 10m}}
spec:
  submissionMode: HTTPMode
  rayClusterSpec:
    headGroupSpec:
      template: {spec: {containers: [{name: main, image: work}]}}
    workerGroupSpecs:
      - groupName: gpu
        replicas: 1
        template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: first, annotations: {stowage/duration: 10m}}
spec:
  shutdownAfterJobFinishes: true
  ttlSecondsAfterFinished: 60
  rayClusterSpec:
    headGroupSpec:
      template: {spec: {containers: [{name: main, image: work}]}}
    workerGroupSpecs:
      - groupName: gpu
        replicas: 1
        template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: second, annotations: {stowage/duration: 10m}}
spec:
  rayClusterSpec:
    headGroupSpec:
      template: {spec: {containers: [{name: main, image: work}]}}
    workerGroupSpecs:
      - groupName: gpu
        replicas: 1
        template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
