# A patch is a strategic merge: it adds to the runtime's node selector, and its tolerations replace the runtime's.
# expect: [nodes_of("patched", "template", "spec")] == [["b"], ["b"], ["b"]]
# expect: nodes_of("plain") == ["a"] and nodes_of("other-job") == ["a"]
# expect: pending("replaced") == 1 and pending("merged") == 1
# expect: .notices == []
---
apiVersion: v1
kind: Node
metadata: {name: a, labels: {site: "site-x", host: a}}
spec: {taints: [{key: old, effect: NoSchedule}]}
status: {allocatable: {pods: "110"}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {site: "site-x", host: b}}
spec: {taints: [{key: new, effect: NoSchedule}]}
status: {allocatable: {pods: "110"}}
---
apiVersion: v1
kind: Node
metadata: {name: c, labels: {site: "site-y", host: c}}
spec: {taints: [{key: other, effect: NoSchedule}]}
status: {allocatable: {pods: "110"}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata: {name: torch}
spec:
  template:
    spec:
      replicatedJobs:
      - name: node
        template:
          spec:
            template:
              spec:
                nodeSelector: {site: site-x}
                tolerations: [{key: old, operator: Exists}]
                containers: [{name: node, image: work}]
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: plain}
spec:
  runtimeRef: {name: torch}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: patched}
spec:
  runtimeRef: {name: torch}
  runtimePatches:
  - manager: example.com/me
    trainingRuntimeSpec:
      template:
        spec:
          replicatedJobs:
          - name: node
            template: {spec: {template: {spec: {tolerations: [{key: new, operator: Exists}]}}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: template}
spec:
  runtimeRef: {name: torch}
  podTemplateOverrides:
  - targetJobs: [{name: node}]
    spec: {tolerations: [{key: new, operator: Exists}]}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: spec}
spec:
  runtimeRef: {name: torch}
  podSpecOverrides:
  - {targetJobs: [{name: node}], tolerations: [{key: new, operator: Exists}]}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: other-job}
spec:
  runtimeRef: {name: torch}
  podTemplateOverrides:
  - targetJobs: [{name: launcher}]
    spec: {tolerations: [{key: new, operator: Exists}]}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: replaced}
spec:
  runtimeRef: {name: torch}
  podTemplateOverrides:
  - targetJobs: [{name: node}]
    spec: {nodeSelector: {host: a}, tolerations: [{key: new, operator: Exists}]}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: merged}
spec:
  runtimeRef: {name: torch}
  podTemplateOverrides:
  - targetJobs: [{name: node}]
    spec: {nodeSelector: {host: c}, tolerations: [{operator: Exists}]}
