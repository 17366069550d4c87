openapi: 3.1.0
info: {title: Plainquery, version: 0.1.0}
paths: {}
