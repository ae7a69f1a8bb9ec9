# A JobSet is one PodGroup with a subgroup for each Job, so its small driver does not start without its workers.
# args: --until 30m
# expect: running("train") == 0 and pending("train") == 3
apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 64, memory: 512Gi, pods: 110, nvidia.com/gpu: 9}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  replicatedJobs:
  - name: driver
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          spec:
            schedulerName: kai-scheduler
            restartPolicy: Never
            containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]
  - name: workers
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            schedulerName: kai-scheduler
            restartPolicy: Never
            containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 8}}}]
