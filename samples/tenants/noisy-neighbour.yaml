# One team submits a sweep of twelve jobs, and two others a job every two hours. Volcano takes them in order of age, so
# the others wait for the whole sweep. Switch fairshare on in the Tenants view, or add "- {name: fairshare}" after
# conformance, and they take the next free server instead.
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
data:
  volcano-scheduler.conf: |
    actions: "enqueue, allocate, backfill"
    tiers:
    - plugins:
      - {name: priority}
      - {name: gang}
      - {name: conformance}
    - plugins:
      - {name: drf}
      - {name: predicates}
      - {name: nodeorder}
      - {name: binpack}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: h100}
spec: {machine: hgx-h100, deviceMode: DevicePlugin, replicas: 2, pricePerHour: 55}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-01, namespace: noisy, annotations: {stowage/duration: 90m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-02, namespace: noisy, annotations: {stowage/duration: 90m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-03, namespace: noisy, annotations: {stowage/duration: 90m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-04, namespace: noisy, annotations: {stowage/duration: 90m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-05, namespace: noisy, annotations: {stowage/duration: 90m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-06, namespace: noisy, annotations: {stowage/duration: 90m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-07, namespace: noisy, annotations: {stowage/duration: 90m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-08, namespace: noisy, annotations: {stowage/duration: 90m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-09, namespace: noisy, annotations: {stowage/duration: 90m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-10, namespace: noisy, annotations: {stowage/duration: 90m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-11, namespace: noisy, annotations: {stowage/duration: 90m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: sweep-12, namespace: noisy, annotations: {stowage/duration: 90m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 8}, limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: detect-1, namespace: vision, annotations: {stowage/submit-at: 20m, stowage/duration: 40m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: detect-2, namespace: vision, annotations: {stowage/submit-at: 140m, stowage/duration: 40m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: detect-3, namespace: vision, annotations: {stowage/submit-at: 260m, stowage/duration: 40m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: transcribe-1, namespace: speech, annotations: {stowage/submit-at: 50m, stowage/duration: 40m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: transcribe-2, namespace: speech, annotations: {stowage/submit-at: 170m, stowage/duration: 40m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: transcribe-3, namespace: speech, annotations: {stowage/submit-at: 290m, stowage/duration: 40m}}
spec:
  tasks:
  - name: worker
    replicas: 1
    template:
      spec:
        containers: [{name: main, resources: {requests: {cpu: 1, nvidia.com/gpu: 4}, limits: {nvidia.com/gpu: 4}}}]
