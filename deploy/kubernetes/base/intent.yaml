apiVersion: apps/v1
kind: Deployment
metadata:
  name: intent-service
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: intent-service}
  template:
    metadata:
      labels: {app.kubernetes.io/name: intent-service}
    spec:
      containers:
        - name: service
          image: plainquery/plainquery-intent-service
          envFrom:
            - configMapRef: {name: plainquery-settings}
            - secretRef: {name: plainquery-stores}
            - secretRef: {name: plainquery-kafka, optional: true}
            - secretRef: {name: plainquery-model, optional: true}
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 512Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: intent-service
spec:
  selector: {app.kubernetes.io/name: intent-service}
  ports: [{name: http, port: 8080, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: intent-service
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: intent-service}
