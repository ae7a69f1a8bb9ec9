# Volcano refuses the whole file.
# refuse: yaml:8: ConfigMap/volcano-system/volcano-scheduler-configmap: actions: Volcano has no action alocate
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, alocate"
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang}
      - {name: conformance}
