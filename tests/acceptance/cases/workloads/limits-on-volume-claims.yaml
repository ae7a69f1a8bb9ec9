# Either could keep a claim, and so its pod, out of a real cluster. Neither is modelled, so each gets a notice.
# expect: [.notices[] | select(.message | test("not modelled")) | .object] == ["LimitRange/default/sizes", "ResourceQuota/default/disks"]
apiVersion: v1
kind: LimitRange
metadata: {name: sizes}
spec: {limits: [{type: PersistentVolumeClaim, max: {storage: 2Gi}}]}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: disks}
spec: {hard: {persistentvolumeclaims: 1, pods: 10}}
