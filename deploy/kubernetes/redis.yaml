# The audit queue. It stores nothing on disk: an audit sends again whatever Redis forgets.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: neurand-redis
spec:
  replicas: 1
  # Two at once would split the workers from the audits.
  strategy: { type: Recreate }
  selector:
    matchLabels: { app.kubernetes.io/name: neurand-redis }
  template:
    metadata:
      labels: { app.kubernetes.io/name: neurand-redis }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: redis
          image: redis:7.2-bookworm
          command: [redis-server]
          args: [--requirepass, $(PASSWORD), --save, "", --maxmemory, 512mb, --maxmemory-policy, noeviction]
          env:
            - name: PASSWORD
              valueFrom:
                secretKeyRef: { name: neurand-queue, key: password }
          ports:
            - { name: redis, containerPort: 6379 }
          readinessProbe:
            tcpSocket: { port: redis }
            periodSeconds: 2
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: neurand-redis
spec:
  selector: { app.kubernetes.io/name: neurand-redis }
  ports:
    - { name: redis, port: 6379, targetPort: redis }
---
# Whoever can write to Redis can forge an audit's results.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: neurand-redis
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: neurand-redis }
  ingress:
    - from:
        - podSelector:
            matchExpressions:
              - { key: app.kubernetes.io/name, operator: In, values: [neurand-worker, neurand-audit] }
      ports:
        - port: redis
