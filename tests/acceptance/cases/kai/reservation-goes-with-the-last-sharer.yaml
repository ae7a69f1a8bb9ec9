# When the last pod on a shared GPU ends, its reservation pod goes, and a pod that wants the whole GPU starts.
# args: --until 30m
# expect: started("whole") >= 600 and started("whole") <= 605
# expect: [.tenants[].namespace] == ["default"]
# expect: all(.pods[]; .namespace != "kai-resource-reservation" or .phase != "Running")
apiVersion: v1
kind: Node
metadata: {name: a, labels: {nvidia.com/gpu.memory: '40000'}}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 1}}
---
apiVersion: v1
kind: Pod
metadata: {name: half, annotations: {gpu-fraction: '0.5', stowage/duration: 10m}}
spec:
  schedulerName: kai-scheduler
  restartPolicy: Never
  containers: [{name: main, image: work}]
---
apiVersion: v1
kind: Pod
metadata: {name: whole, annotations: {stowage/submit-at: 1m}}
spec:
  schedulerName: kai-scheduler
  containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
