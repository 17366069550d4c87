apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: plainquery-kafka
spec:
  secretTargetRef:
    - {parameter: sasl, name: plainquery-keda, key: sasl}
    - {parameter: tls, name: plainquery-keda, key: tls}
    - {parameter: username, name: plainquery-keda, key: username}
    - {parameter: password, name: plainquery-keda, key: password}
