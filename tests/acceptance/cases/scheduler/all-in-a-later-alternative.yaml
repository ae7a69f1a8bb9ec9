# The first alternative wants two devices of a bus that has one, so the second takes all of its own bus. (1.34.3 mixes
# the two up.)
# args: --kubernetes-version 1.34
# expect: devices_of("greedy") == ["card-1", "card-2", "card-3"]
# expect: [pod("greedy").devices[].request] | unique == ["cards/rest"]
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
metadata: {name: cards}
spec:
  driver: card.example
  nodeName: n1
  pool: {name: n1, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: card-0, attributes: {bus: {int: 0}}}
  - {name: card-1, attributes: {bus: {int: 1}}}
  - {name: card-2, attributes: {bus: {int: 1}}}
  - {name: card-3, attributes: {bus: {int: 1}}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: greedy}
spec:
  devices:
    requests:
    - name: cards
      firstAvailable:
      - name: pair
        deviceClassName: card
        count: 2
        selectors: [{cel: {expression: 'device.attributes["card.example"].bus == 0'}}]
      - name: rest
        deviceClassName: card
        allocationMode: All
        selectors: [{cel: {expression: 'device.attributes["card.example"].bus == 1'}}]
---
apiVersion: v1
kind: Pod
metadata: {name: greedy}
spec:
  resourceClaims: [{name: greedy, resourceClaimName: greedy}]
  containers: [{name: main, image: work}]
