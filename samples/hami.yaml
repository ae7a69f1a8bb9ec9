# HAMi shares the four GPUs of one server. Notebooks and a model name their memory and lie side by side, while a job that
# names none takes a whole GPU. The large model waits: enough memory is free, but not on one GPU. Try it with
# hami.io/gpu-scheduler-policy: binpack on the notebooks.
apiVersion: stowage/v1
kind: Scenario
metadata: {name: hami}
spec: {until: 1h}
---
apiVersion: stowage/v1
kind: NodePool
metadata: {name: l4}
spec:
  machine: l4-server
  replicas: 1
  hami: {splitCount: 10}
  pricePerHour: 4.6
---
apiVersion: batch/v1
kind: Job
metadata: {name: tune, namespace: research, annotations: {stowage/duration: 8h}}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: example.com/tune
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: notebook, namespace: students, annotations: {stowage/submit-at: 1m}}
spec:
  replicas: 5
  selector: {matchLabels: {app: notebook}}
  template:
    metadata:
      labels: {app: notebook}
      annotations: {hami.io/gpu-scheduler-policy: spread}
    spec:
      containers:
      - name: main
        image: example.com/notebook
        resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 5000, nvidia.com/gpucores: 10}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: speech, namespace: serving, annotations: {stowage/submit-at: 2m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: speech}}
  template:
    metadata:
      labels: {app: speech}
      annotations: {hami.io/gpu-scheduler-policy: binpack}
    spec:
      containers:
      - name: main
        image: example.com/speech
        resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem-percentage: 40}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: large-model, namespace: serving, annotations: {stowage/submit-at: 5m}}
spec:
  replicas: 1
  selector: {matchLabels: {app: large-model}}
  template:
    metadata: {labels: {app: large-model}}
    spec:
      containers:
      - name: main
        image: example.com/serve
        resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 20000}}
