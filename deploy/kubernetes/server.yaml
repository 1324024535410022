# Replicas share nothing. It is a StatefulSet only so that each keeps its own reports and quarantine.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: neurand
spec:
  serviceName: neurand-replicas
  podManagementPolicy: Parallel
  selector:
    matchLabels: { app.kubernetes.io/name: neurand }
  template:
    metadata:
      labels: { app.kubernetes.io/name: neurand }
    spec:
      automountServiceAccountToken: false
      # A service named neurand would otherwise add variables that look like our settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      # Longer than the drain's delay and timeout together.
      terminationGracePeriodSeconds: 35
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: neurand }
      containers:
        - name: server
          image: neurand
          args: [serve]
          env:
            - { name: NEURAND_TOKEN_FILE, value: /etc/neurand/tokens/tokens }
            - { name: NEURAND_TLS_CERT, value: /etc/neurand/tls/tls.crt }
            - { name: NEURAND_TLS_KEY, value: /etc/neurand/tls/tls.key }
            # Calls keep arriving until every node has heard that the pod is leaving.
            - { name: NEURAND_DRAIN_DELAY, value: "5" }
            - { name: NEURAND_DRAIN_TIMEOUT, value: "20" }
          ports:
            - { name: https, containerPort: 8080 }
            - { name: grpc, containerPort: 50051 }
          # Kubernetes' gRPC probe cannot speak TLS.
          startupProbe:
            httpGet: { scheme: HTTPS, port: https, path: /healthz }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { scheme: HTTPS, port: https, path: /healthz }
            timeoutSeconds: 5
          # A rollout waits for this. It passes while any served model is healthy, so a quarantine does not stall one.
          readinessProbe:
            httpGet: { scheme: HTTPS, port: https, path: /readyz }
            periodSeconds: 5
            timeoutSeconds: 3
          # No CPU limit: the nightly audit runs at low priority, but would use up a quota that it shared with serving.
          resources:
            requests: { cpu: "1", memory: 1536Mi }
            limits: { memory: 3Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          # Whole folders, since a file mounted by subPath is not updated when its secret is.
          volumeMounts:
            - { name: data, mountPath: /var/lib/neurand }
            - { name: tokens, mountPath: /etc/neurand/tokens, readOnly: true }
            - { name: tls, mountPath: /etc/neurand/tls, readOnly: true }
      volumes:
        - name: tokens
          secret: { secretName: neurand-tokens, defaultMode: 288 } # 0440
        - name: tls
          secret: { secretName: neurand-tls, defaultMode: 288 }
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: neurand
spec:
  selector: { app.kubernetes.io/name: neurand }
  ports:
    - { name: https, port: 8080, targetPort: https }
    - { name: grpc, port: 50051, targetPort: grpc }
---
# Names each replica, ready or not, so that the reports of a quarantined one can still be read.
apiVersion: v1
kind: Service
metadata:
  name: neurand-replicas
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app.kubernetes.io/name: neurand }
  ports:
    - { name: https, port: 8080, targetPort: https }
    - { name: grpc, port: 50051, targetPort: grpc }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: neurand
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: StatefulSet, name: neurand }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: neurand
spec:
  maxUnavailable: 1
  # A replica with every model quarantined is not ready, and must not hold up the maintenance of its node.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: neurand }
