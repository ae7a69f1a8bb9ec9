# With no node none of its Jobs ends, so it reaches the limit in 2,000 minutes, and the run comes to rest.
# expect: (.pods | length) == 2000 and .time < 2 * 86400
# expect: any(.notices[]; .message | test("pile up"))
apiVersion: batch/v1
kind: CronJob
metadata: {name: often}
spec:
  schedule: "* * * * *"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: work}]}}}}
