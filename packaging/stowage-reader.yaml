# All that `stowctl snapshot` asks for. Bind it to the user who takes the snapshot.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: stowage-reader}
rules:
- verbs: [list]
  apiGroups: [""]
  resources:
  - events
  - limitranges
  - namespaces
  - nodes
  - persistentvolumeclaims
  - persistentvolumes
  - pods
  - podtemplates
  - replicationcontrollers
  - resourcequotas
  - services
- verbs: [list]
  apiGroups: ["apps"]
  resources:
  - daemonsets
  - deployments
  - replicasets
  - statefulsets
- verbs: [list]
  apiGroups: ["autoscaling"]
  resources:
  - horizontalpodautoscalers
- verbs: [list]
  apiGroups: ["cloud.google.com"]
  resources:
  - computeclasses
- verbs: [list]
  apiGroups: ["keda.sh"]
  resources:
  - scaledobjects
- verbs: [list]
  apiGroups: ["storage.k8s.io"]
  resources:
  - csinodes
  - storageclasses
- verbs: [list]
  resources: ["*"]
  apiGroups:
  - admissionregistration.k8s.io
  - autoscaling.x-k8s.io
  - batch
  - batch.volcano.sh
  - jobset.x-k8s.io
  - kai.scheduler
  - karpenter.sh
  - kubeflow.org
  - kueue.x-k8s.io
  - leaderworkerset.x-k8s.io
  - node.k8s.io
  - policy
  - ray.io
  - resource.k8s.io
  - resource.nvidia.com
  - scheduling.k8s.io
  - scheduling.run.ai
  - scheduling.volcano.sh
  - scheduling.x-k8s.io
  - topology.volcano.sh
  - trainer.kubeflow.org
- verbs: [list]
  apiGroups: [""]
  resources: [configmaps]
  # Under another Helm release these have other names. A snapshot names any that it was refused: add it here.
  resourceNames:
  - cluster-autoscaler-priority-expander
  - cluster-autoscaler-status
  - fairshare-usage-state
  - hami-scheduler-device
  - kueue-manager-config
  - volcano-controller-configmap
  - volcano-scheduler-configmap
