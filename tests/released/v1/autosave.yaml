# {"paths":["document.yaml"],"removed":[],"sample":"","seconds":601,"version":1,"whole":false}
apiVersion: stowage/v1
kind: Scenario
metadata:
  name: test
spec:
  deviceHealth: Evict
  until: 10m1s
  timeline:
  - at: 10m
    failNode: cpu-0
  - at: 10m1s
    repairNode: cpu-0
