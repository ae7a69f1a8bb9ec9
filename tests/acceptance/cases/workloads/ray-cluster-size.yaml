# Five replicas are cut to the maximum of two, of two hosts each. Scaling down to one leaves two workers.
# args: --until 1h
# expect: [pods("ray")[].name[:-5]] | sort == ["ray-gpu-worker-", "ray-gpu-worker-", "ray-gpu-worker-", "ray-gpu-worker-", "ray-head-"]
# expect: running("ray") == 3
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 1
  template:
    node: {status: {allocatable: {cpu: "32", memory: 128Gi, pods: "110", nvidia.com/gpu: "8"}}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: ray}
spec:
  headGroupSpec:
    template: {spec: {containers: [{name: main, image: work}]}}
  workerGroupSpecs:
    - groupName: gpu
      replicas: 5
      maxReplicas: 2
      numOfHosts: 2
      template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
---
apiVersion: stowage/v1
kind: Scenario
metadata: {name: case}
spec:
  timeline:
  - at: 10m
    apply:
    - apiVersion: ray.io/v1
      kind: RayCluster
      metadata: {name: ray}
      spec:
        headGroupSpec:
          template: {spec: {containers: [{name: main, image: work}]}}
        workerGroupSpecs:
          - groupName: gpu
            replicas: 1
            numOfHosts: 2
            template: {spec: {containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
