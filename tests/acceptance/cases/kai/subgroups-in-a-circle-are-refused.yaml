# KAI's admission refuses them.
# refuse: parent.*leads back
apiVersion: scheduling.run.ai/v2alpha2
kind: PodGroup
metadata: {name: g}
spec:
  subGroups: [{name: a, parent: b, minMember: 1}, {name: b, parent: a, minMember: 1}]
