apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway-service
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: gateway-service}
  template:
    metadata:
      labels: {app.kubernetes.io/name: gateway-service}
    spec:
      containers:
        - name: service
          image: plainquery/plainquery-gateway-service
          envFrom:
            - configMapRef: {name: plainquery-settings}
            - secretRef: {name: plainquery-stores}
            - secretRef: {name: plainquery-kafka, optional: true}
            - secretRef: {name: plainquery-sealing}
            - secretRef: {name: plainquery-sign-in}
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {memory: 512Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: gateway-service
spec:
  selector: {app.kubernetes.io/name: gateway-service}
  ports: [{name: http, port: 8080, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway-service
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: gateway-service}
