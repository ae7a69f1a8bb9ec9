# Each request expires unmet after 7 days. The retries come 10 m and then 15 m (the cap) later, and the third failure
# deactivates the job.
# args: --until 22d
# expect: ([.events[] | select(.name == "train" and .type == "QuotaReserved") | .time]) as $r | ([.events[] | select(.name == "train" and .type == "WorkloadEvicted") | .time]) as $e | [($r, $e | length), $r[1] - $e[0], $r[2] - $e[1]] == [3, 3, 600, 900]
# expect: workload("train") | .waitingOn == "Quota" and (.message | contains("The workload is deactivated"))
apiVersion: stowage/v1
kind: NodePool
metadata: {name: gpu}
spec:
  replicas: 0
  maxReplicas: 1
  template: {node: {status: {allocatable: {nvidia.com/gpu: 8, pods: 110}}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: capacity}
spec:
  controllerName: kueue.x-k8s.io/provisioning-request
  parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: capacity}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ProvisioningRequestConfig
metadata: {name: capacity}
spec:
  provisioningClassName: best-effort-atomic-scale-up.autoscaling.x-k8s.io
  retryStrategy: {backoffLimitCount: 2, backoffBaseSeconds: 600, backoffMaxSeconds: 900}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  admissionChecksStrategy: {admissionChecks: [{name: capacity}]}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 64}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec:
  clusterQueue: team
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 2
  completions: 2
  template: {spec: {restartPolicy: Never, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 8}}}]}}
