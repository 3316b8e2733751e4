apiVersion: v1
kind: ConfigMap
metadata:
  name: descheduler
data:
  policy.yaml: |
    strategies:
      LowNodeUtilization:
        enabled: true
        thresholds:
          cpu: {{ .Values.cpuThreshold }}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: descheduler
spec:
  schedule: {{ quote .Values.schedule }}
  jobTemplate:
    spec:
      template:
        spec:
          serviceAccountName: descheduler
          restartPolicy: Never
          containers:
            - name: main
              image: example.com/descheduler:{{ .Chart.AppVersion }}
              command: [/bin/descheduler, --policy-config-file=/policy/policy.yaml]
              args: {{ toJson .Values.flags }}
              volumeMounts:
                - {name: policy, mountPath: /policy}
          volumes:
            - name: policy
              configMap: {name: descheduler}
