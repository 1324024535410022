# A worker needs no probe: it takes no calls, and exits when it loses Redis.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: neurand-worker
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: neurand-worker }
  template:
    metadata:
      labels: { app.kubernetes.io/name: neurand-worker }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      # A network trains for minutes. A task that outlasts this starts again on another worker.
      terminationGracePeriodSeconds: 600
      containers:
        - name: worker
          image: neurand
          args: [worker]
          env:
            - { name: NEURAND_QUEUE, value: "redis://neurand-redis:6379" }
            - name: NEURAND_QUEUE_PASSWORD
              valueFrom:
                secretKeyRef: { name: neurand-queue, key: password }
            # As many as the cores requested. The default would count the node's.
            - { name: NEURAND_THREADS, value: "1" }
          resources:
            requests: { cpu: "1", memory: 1Gi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: neurand-worker
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: neurand-worker }
  minReplicas: 1
  maxReplicas: 16
  metrics:
    - type: Resource
      resource:
        name: cpu
        # A busy worker is at 100%, so their number doubles for as long as all have work.
        target: { type: Utilization, averageUtilization: 50 }
---
# A large audit, whose report is its log. Run it once with: kubectl create job NAME --from=cronjob/neurand-audit
apiVersion: batch/v1
kind: CronJob
metadata:
  name: neurand-audit
spec:
  suspend: true
  schedule: "0 4 * * 0"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      # The same audit would reach the same verdict, so only an error is worth another try.
      podFailurePolicy:
        rules:
          - action: FailJob
            onExitCodes: { operator: In, values: [1, 3] }
      template:
        metadata:
          labels: { app.kubernetes.io/name: neurand-audit }
        spec:
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            runAsUser: 1000
            runAsGroup: 1000
            fsGroup: 1000
            seccompProfile: { type: RuntimeDefault }
          restartPolicy: Never
          containers:
            - name: audit
              image: neurand
              args:
                [
                  audit,
                  --model,
                  gan-v1,
                  --size,
                  10GB,
                  --effort,
                  full,
                  --label,
                  $(JOB),
                  --queue,
                  "redis://neurand-redis:6379",
                ]
              env:
                # Another label is another key, so each run tests fresh data.
                - name: JOB
                  valueFrom:
                    fieldRef: { fieldPath: "metadata.labels['batch.kubernetes.io/job-name']" }
                - name: NEURAND_QUEUE_PASSWORD
                  valueFrom:
                    secretKeyRef: { name: neurand-queue, key: password }
              resources:
                requests: { cpu: "1", memory: 1Gi }
                limits: { memory: 2Gi }
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: { drop: [ALL] }
