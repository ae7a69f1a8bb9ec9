# The constraint turns part-1 away, and part-2 needs the counter that part-1 would have drawn. (1.34.3 leaves it
# drawn.)
# expect: devices_of("pair") == ["part-0", "part-2"]
apiVersion: v1
kind: Node
metadata: {name: n1}
status: {allocatable: {cpu: 8, memory: 32Gi, pods: 110}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: card}
spec: {selectors: [{cel: {expression: device.driver == "card.example"}}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: counters}
spec:
  driver: card.example
  nodeName: n1
  pool: {name: n1, generation: 1, resourceSliceCount: 2}
  sharedCounters: [{name: card, counters: {left: {value: 1}, right: {value: 1}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: parts}
spec:
  driver: card.example
  nodeName: n1
  pool: {name: n1, generation: 1, resourceSliceCount: 2}
  devices:
  - name: part-0
    attributes: {bus: {int: 0}}
    consumesCounters: [{counterSet: card, counters: {left: {value: 1}}}]
  - name: part-1
    attributes: {bus: {int: 1}}
    consumesCounters: [{counterSet: card, counters: {right: {value: 1}}}]
  - name: part-2
    attributes: {bus: {int: 0}}
    consumesCounters: [{counterSet: card, counters: {right: {value: 1}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: pair}
spec:
  devices:
    requests:
    - {name: part, exactly: {deviceClassName: card, count: 2}}
    constraints: [{matchAttribute: card.example/bus}]
---
apiVersion: v1
kind: Pod
metadata: {name: pair}
spec:
  resourceClaims: [{name: pair, resourceClaimName: pair}]
  containers: [{name: main, image: work}]
