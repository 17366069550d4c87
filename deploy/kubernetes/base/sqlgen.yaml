apiVersion: apps/v1
kind: Deployment
metadata:
  name: sqlgen-service
spec:
  # No replica count: the autoscaling component owns it.
  selector:
    matchLabels: {app.kubernetes.io/name: sqlgen-service}
  template:
    metadata:
      labels: {app.kubernetes.io/name: sqlgen-service}
    spec:
      containers:
        - name: service
          image: plainquery/plainquery-sqlgen-service
          envFrom:
            - configMapRef: {name: plainquery-settings}
            - secretRef: {name: plainquery-stores}
            - secretRef: {name: plainquery-kafka, optional: true}
            - secretRef: {name: plainquery-model, optional: true}
          resources:
            requests: {cpu: 500m, memory: 2Gi}
            limits: {memory: 2Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: sqlgen-service
spec:
  selector: {app.kubernetes.io/name: sqlgen-service}
  ports: [{name: http, port: 8080, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sqlgen-service
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: sqlgen-service}
