# The workers outlive the launcher unless the policy cleans them up. The third job gets its last GPU from the second,
# and makes its launcher only then.
# args: --until 1h
# expect: workload("kept").state == "Succeeded" and running("kept") == 2
# expect: workload("cleaned").state == "Succeeded" and running("cleaned") == 0
# expect: [pods("patient")[] | select(.name | startswith("patient-launcher-")) | .startedAt] == [630]
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "5"}}}
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: kept, annotations: {stowage/duration: 10m}}
spec:
  mpiReplicaSpecs:
    Launcher:
      template: {spec: {containers: [{name: main, image: work}]}}
    Worker:
      replicas: 2
      template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: cleaned, annotations: {stowage/duration: 10m}}
spec:
  runPolicy: {cleanPodPolicy: Running}
  mpiReplicaSpecs:
    Launcher:
      template: {spec: {containers: [{name: main, image: work}]}}
    Worker:
      replicas: 2
      template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: patient, annotations: {stowage/duration: 10m}}
spec:
  launcherCreationPolicy: WaitForWorkersReady
  mpiReplicaSpecs:
    Launcher:
      template: {spec: {containers: [{name: main, image: work}]}}
    Worker:
      replicas: 2
      template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
