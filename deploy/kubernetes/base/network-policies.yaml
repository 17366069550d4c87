# These limit who may connect to a pod. Where the pods may connect to depends on where your databases and model are.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: services-and-monitoring-only
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/part-of: plainquery}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/part-of: plainquery}
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports: [{port: http}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gateway-from-ingress
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: gateway-service}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: ingress-nginx}
      ports: [{port: http}]
