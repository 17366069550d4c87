apiVersion: apps/v1
kind: Deployment
metadata:
  name: executor-service
spec:
  # No replica count: the autoscaling component owns it.
  selector:
    matchLabels: {app.kubernetes.io/name: executor-service}
  template:
    metadata:
      labels: {app.kubernetes.io/name: executor-service}
    spec:
      containers:
        - name: service
          image: plainquery/plainquery-executor-service
          envFrom:
            - configMapRef: {name: plainquery-settings}
            - secretRef: {name: plainquery-stores}
            - secretRef: {name: plainquery-kafka, optional: true}
            - secretRef: {name: plainquery-sealing}
            - secretRef: {name: plainquery-model, optional: true}
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {memory: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: executor-service
spec:
  selector: {app.kubernetes.io/name: executor-service}
  ports: [{name: http, port: 8080, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: executor-service
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: executor-service}
