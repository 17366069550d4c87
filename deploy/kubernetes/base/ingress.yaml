apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: plainquery
  annotations:
    # Progress and exports are streams, and a waiting request may take as long as its question.
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "600"
    nginx.ingress.kubernetes.io/proxy-body-size: 32m
spec:
  ingressClassName: nginx
  tls: [{hosts: [plainquery.example.com], secretName: plainquery-tls}]
  rules:
    - host: plainquery.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: gateway-service, port: {name: http}}
