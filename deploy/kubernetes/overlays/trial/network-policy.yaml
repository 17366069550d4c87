apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: servers-for-plainquery-only
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: server}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/part-of: plainquery}
      ports: [{port: server}]
