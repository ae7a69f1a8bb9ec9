# There is no hour 24.
# refuse: spec.schedule: "24" is not .* hour
apiVersion: batch/v1
kind: CronJob
metadata: {name: late}
spec:
  schedule: "0 24 * * *"
  jobTemplate:
    spec:
      template: {spec: {restartPolicy: Never, containers: [{name: main, image: work, resources: {limits: {nvidia.com/gpu: 1}}}]}}
