"""Writes whose outcome goes against common belief, or that random mutation is unlikely to reach."""
from .objects import CLAIM, DROPPED, POD, changed, controller, manifest
from .trials import PLACEHOLDER as NAME
from .trials import Trial

LABELS = {"app": NAME}
MAIN = "spec.template.spec.containers.0"
DEPLOYMENT = controller("Deployment", NAME, LABELS, replicas=0)
DAEMONS = controller("DaemonSet", NAME, LABELS)
STATEFUL = controller("StatefulSet", NAME, LABELS, replicas=0, volumeClaimTemplates=[CLAIM])
TEMPLATE = "spec.volumeClaimTemplates.0"
JOB = changed(manifest("batch/v1", "Job", NAME, spec={
    "template": {"metadata": {"labels": {"chart": "a-1"}}, "spec": {**POD, "restartPolicy": "Never"}}}),
    MAIN, {**POD["containers"][0], "env": [{"name": "A"}, {"name": "B"}], "resources": {"limits": {"cpu": "500m"}}})
SUSPENDED = changed(JOB, "spec.suspend", True)
INDEXED = changed(JOB, "spec", {**JOB["spec"], "completionMode": "Indexed", "completions": 2, "parallelism": 2})
CRON = manifest("batch/v1", "CronJob", NAME, spec={
    "schedule": "@daily", "suspend": True, "jobTemplate": {"spec": JOB["spec"]}})
BARE_POD = manifest("v1", "Pod", NAME, spec=POD)
SERVICE = manifest("v1", "Service", NAME, spec={"selector": LABELS, "ports": [{"port": 80}]})
PINNED = changed(SERVICE, "spec.clusterIP", "10.96.0.77")
NODE_PORT = changed(changed(SERVICE, "spec.type", "NodePort"), "spec.ports.0.nodePort", 30072)
BALANCED = changed(changed(SERVICE, "spec.type", "LoadBalancer"), "spec.externalTrafficPolicy", "Local")
CLASSED = changed(BALANCED, "spec.loadBalancerClass", "example.com/internal")
RANGED = changed(BALANCED, "spec.loadBalancerSourceRanges", ["10.0.0.0/8"])
SECRET = manifest("v1", "Secret", NAME, type="example.com/login", data={"user": "YWRtaW4="})
SEALED = manifest("v1", "Secret", NAME, immutable=True, stringData={"user": "admin"})
SETTINGS = manifest("v1", "ConfigMap", NAME, data={"level": "info"})
CLASSLESS = manifest("v1", "PersistentVolumeClaim", NAME, spec=CLAIM["spec"])
GROWING = changed(CLASSLESS, "spec.storageClassName", "differential-growing")
FIXED = changed(CLASSLESS, "spec.storageClassName", "differential-fixed")
BUDGET = manifest("policy/v1", "PodDisruptionBudget", NAME, spec={
    "minAvailable": 1, "selector": {"matchLabels": LABELS}})
DRIVER = manifest("storage.k8s.io/v1", "CSIDriver", NAME, spec={})
ROLE = manifest("rbac.authorization.k8s.io/v1", "Role", NAME)
INGRESS = manifest("networking.k8s.io/v1", "Ingress", NAME, spec={
    "ingressClassName": "edge", "defaultBackend": {"service": {"name": "web", "port": {"number": 80}}}})
OTHER_CLASS = {"kubernetes.io/ingress.class": "other"}
SIZE = "spec.resources.requests.storage"
SPEC = "spec.template.spec"
AUTOSCALER = manifest("autoscaling/v2", "HorizontalPodAutoscaler", NAME, spec={
    "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}, "maxReplicas": 2})
FROZEN = {**SETTINGS, "immutable": True}
EMPTY_SEALED = manifest("v1", "Secret", NAME, immutable=True)
ANNOTATIONS = "spec.template.metadata.annotations"
POD_SECCOMP = "seccomp.security.alpha.kubernetes.io/pod"
SECCOMP = "container.seccomp.security.alpha.kubernetes.io/main"
APP_ARMOR = "container.apparmor.security.beta.kubernetes.io/main"
PROFILES = {"seccompProfile": {"type": "RuntimeDefault"},
            "appArmorProfile": {"type": "Localhost", "localhostProfile": "web"}}
CONFINED_POD = changed(DEPLOYMENT, f"{SPEC}.securityContext", PROFILES)
CONFINED_MAIN = changed(DEPLOYMENT, f"{MAIN}.securityContext", PROFILES)


def update(seed, path, value):
    return Trial(seed, changed(seed, path, value), [f"{path}={value!r:.60}"], update=True)


def create(seed, path, value):
    return Trial(seed, changed(seed, path, value), [f"{path}={value!r:.60}"], update=False)


ACCEPTED = [
    update(DEPLOYMENT, f"{MAIN}.image", "example.com/main:"),
    update(DEPLOYMENT, f"{MAIN}.env", [{"name": "1-a", "value": None}]),
    update(DEPLOYMENT, f"{MAIN}.env", [
        {"name": "A", "value": "", "valueFrom": {"fieldRef": {"fieldPath": "spec.nodeName"}}}]),
    update(DEPLOYMENT, "metadata.annotations", {"note": None}),
    update(changed(DEPLOYMENT, "spec.strategy", {"rollingUpdate": {}}), "spec.strategy", {"type": "Recreate"}),
    create(DEPLOYMENT, "metadata.name", "a" * 64),
    update(DAEMONS, "spec.updateStrategy", {"type": "OnDelete"}),
    update(changed(STATEFUL, "spec.updateStrategy", {"type": "RollingUpdate"}), "spec.updateStrategy.type", "OnDelete"),
    update(STATEFUL, "spec.revisionHistoryLimit", 3),
    update(STATEFUL, "spec.podManagementPolicy", "OrderedReady"),
    update(STATEFUL, f"{TEMPLATE}.{SIZE}", "1024Mi"),
    update(STATEFUL, f"{TEMPLATE}.{SIZE}", 2**30),
    update(STATEFUL, TEMPLATE, {"apiVersion": "v1", "kind": "PersistentVolumeClaim", **CLAIM}),
    update(STATEFUL, f"{TEMPLATE}.metadata.annotations", {}),
    update(STATEFUL, f"{TEMPLATE}.spec.storageClassName", None),
    create(STATEFUL, "metadata.name", "a" * 60),
    update(JOB, "spec.backoffLimit", 1),
    update(JOB, f"{MAIN}.resources.limits.cpu", 0.5),
    update(JOB, f"{MAIN}.envFrom", []),
    update(JOB, "spec.template.spec.securityContext", {}),
    update(SUSPENDED, "spec.template.spec.nodeSelector", {"pool": "batch"}),
    update(INDEXED, "spec", {**INDEXED["spec"], "completions": 3, "parallelism": 3}),
    *(create(INDEXED, "spec.successPolicy", {"rules": [{"succeededIndexes": indexes, "succeededCount": 2}]})
      for indexes in ("0-1", "0,+1")),
    *(update(CRON, "spec.schedule", schedule) for schedule in
      ["@every 1h30m", "0 0 ? * sun-SAT/2", "1,2,,3 */5 1-31 JAN 6", " 5/15  * * * * "]),
    update(CRON, "spec.timeZone", "UTC"),
    update(BARE_POD, "spec.containers.0.image", "example.com/main:2.0.0"),
    update(BARE_POD, "spec.tolerations", [{"key": "spot", "operator": "Exists"}]),
    update(SERVICE, "spec.clusterIP", ""),
    update(SERVICE, "spec.ports.0.name", "a" * 16),
    update(SERVICE, "spec", {**CLASSED["spec"]}),
    update(PINNED, "spec.clusterIP", DROPPED),
    update(NODE_PORT, "spec.type", "ClusterIP"),
    update(NODE_PORT, "spec.ports.0.nodePort", 30073),
    update(BALANCED, "spec.type", "ClusterIP"),
    update(SECRET, "data.user", "YWRt\naW4=\n"),
    Trial(SEALED, {**changed(SEALED, "stringData", DROPPED), "data": SECRET["data"]}, ["stringData to data"], True),
    update(CLASSLESS, "spec.storageClassName", "first"),
    update(GROWING, SIZE, "2Gi"),
    update(BUDGET, "spec", {"maxUnavailable": 1, "selector": {}}),
    update(DRIVER, "spec", {"fsGroupPolicy": "File", "podInfoOnMount": True}),
    create(ROLE, "metadata.name", "Team:Reader"),
    update(INGRESS, "metadata.annotations", OTHER_CLASS),
    update(AUTOSCALER, "spec.behavior", {"scaleUp": {"policies": None}, "scaleDown": {}}),
    update(SETTINGS, "binaryData", {}),
    update(DEPLOYMENT, "metadata.generateName", "Upper"),
    update(FROZEN, "binaryData", None),
    update(changed(FROZEN, "data", DROPPED), "data", {}),
    update(EMPTY_SEALED, "stringData", {}),
    update(CONFINED_POD, ANNOTATIONS, {POD_SECCOMP: "docker/default", SECCOMP: "unconfined"}),
    update(CONFINED_POD, ANNOTATIONS, {APP_ARMOR: "localhost/web"}),
    update(CONFINED_MAIN, ANNOTATIONS, {POD_SECCOMP: "unconfined", SECCOMP: "runtime/default"}),
    create(changed(BARE_POD, "spec.securityContext", PROFILES), "metadata.annotations", {APP_ARMOR: "unconfined"}),
]

REFUSED = [
    update(DEPLOYMENT, f"{MAIN}.readinessProbe", {}),
    update(DEPLOYMENT, "spec.selector", {"matchExpressions": [{"key": "app", "operator": "In", "values": [NAME]}]}),
    update(STATEFUL, "spec.updateStrategy", {"type": "OnDelete"}),
    update(STATEFUL, f"{TEMPLATE}.metadata.labels", {"chart": "a-2"}),
    update(STATEFUL, f"{TEMPLATE}.metadata.annotations", {"note": "text"}),
    update(STATEFUL, f"{TEMPLATE}.spec.storageClassName", ""),
    update(changed(STATEFUL, "spec.podManagementPolicy", "Parallel"), "spec.podManagementPolicy", DROPPED),
    update(JOB, "spec.template.metadata.labels.chart", "a-2"),
    update(JOB, f"{MAIN}.env", [{"name": "B"}, {"name": "A"}]),
    update(JOB, f"{MAIN}.securityContext", {}),
    update(JOB, "spec.template.spec.nodeSelector", {"pool": "batch"}),
    update(INDEXED, "spec.completions", 3),
    *(create(INDEXED, "spec.successPolicy", {"rules": [{"succeededIndexes": indexes, "succeededCount": count}]})
      for indexes, count in [("2", 1), ("1,0", 1), ("1-1", 1), ("a", 1), ("0", 2), ("", 1)]),
    create(JOB, "metadata.name", "a" * 64),
    *(update(CRON, "spec.schedule", schedule) for schedule in
      ["0 0 * * 7", "0 0 0 * * *", "*/0 * * * *", "0 5-2 * * *", "0 0 L * *", "@reboot", "@every 1d",
       "CRON_TZ=UTC 0 0 * * *"]),
    *(update(CRON, "spec.timeZone", zone) for zone in ["Local", "PST", "europe/berlin", "Europe/Munich"]),
    update(SERVICE, "spec.ports.0.targetPort", "8080"),
    create(SERVICE, "spec.ports.0.nodePort", 30073),
    update(NODE_PORT, "spec.ports.0.nodePort", 8080),
    update(CLASSED, "spec.loadBalancerClass", DROPPED),
    update(RANGED, "spec.type", "ClusterIP"),
    update(SECRET, "type", DROPPED),
    update(SECRET, "data.user", "YWRtaW4"),
    update(SEALED, "immutable", DROPPED),
    create(SETTINGS, "data.level", "a" * (2**20 + 1)),
    update(GROWING, "spec.storageClassName", DROPPED),
    update(FIXED, SIZE, "2Gi"),
    create(INGRESS, "metadata.annotations", OTHER_CLASS),
    update(AUTOSCALER, "spec.behavior", {"scaleUp": {"policies": []}}),
    create(AUTOSCALER, "spec.behavior", {"scaleDown": {"selectPolicy": "Disabled", "policies": []}}),
    update(FROZEN, "binaryData", {}),
    update(SETTINGS, "metadata.generateName", "Upper"),
    create(manifest("v1", "LimitRange", NAME), "spec", {"limits": [
        {"type": "Pod", "min": {"cpu": 1}, "max": {"cpu": 2}, "maxLimitRequestRatio": {"cpu": 3}}]}),
    update(EMPTY_SEALED, "data", {}),
    update(CONFINED_POD, ANNOTATIONS, {POD_SECCOMP: "unconfined"}),
    update(CONFINED_POD, ANNOTATIONS, {APP_ARMOR: "runtime/default"}),
    update(CONFINED_MAIN, ANNOTATIONS, {SECCOMP: "localhost/web"}),
    create(CONFINED_MAIN, ANNOTATIONS, {APP_ARMOR: "localhost/other"}),
    create(changed(BARE_POD, "spec.containers.0.securityContext", PROFILES), "metadata.annotations",
           {APP_ARMOR: "unconfined"}),
    update(BARE_POD, "metadata.annotations", {APP_ARMOR: "runtime/default"}),
]

ODD_VALUE = {"nodeSelectorTerms": [{"matchExpressions": [{"key": "pool", "operator": "In", "values": ["a b"]}]}]}
KEYED_TERM = [{"topologyKey": "zone", "matchLabelKeys": ["app"]}]
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"

# The outcome of each changed in some release from 1.29 on.
VERSIONED = [
    update(STATEFUL, "spec.revisionHistoryLimit", 3),
    update(STATEFUL, f"{MAIN}.image", ""),
    create(STATEFUL, f"{MAIN}.image", ""),
    create(STATEFUL, "spec.serviceName", "Upper"),
    create(STATEFUL, f"{TEMPLATE}.spec.accessModes", []),
    update(DRIVER, "spec.fsGroupPolicy", "File"),
    update(DRIVER, "spec.podInfoOnMount", True),
    update(DEPLOYMENT, f"{MAIN}.env", [{"name": "1st"}]),
    update(DEPLOYMENT, f"{MAIN}.lifecycle", {"preStop": {"sleep": {"seconds": 0}}}),
    update(DEPLOYMENT, f"{MAIN}.lifecycle", {"preStop": {"sleep": {"seconds": 60}}}),
    update(DEPLOYMENT, f"{MAIN}.resizePolicy", [{"resourceName": "disk", "restartPolicy": "NotRequired"}]),
    update(DEPLOYMENT, f"{MAIN}.resources", {"claims": [{"name": "gpu"}]}),
    update(DEPLOYMENT, f"{MAIN}.restartPolicy", "Always"),
    update(DEPLOYMENT, f"{MAIN}.securityContext", {"procMount": "Unmasked"}),
    update(DEPLOYMENT, f"{SPEC}.affinity", {"nodeAffinity": {REQUIRED: ODD_VALUE}}),
    update(DEPLOYMENT, f"{SPEC}.affinity", {"podAffinity": {REQUIRED: KEYED_TERM}}),
    update(DEPLOYMENT, f"{SPEC}.dnsConfig", {"searches": ["under_score.example.com"]}),
    update(DEPLOYMENT, f"{SPEC}.securityContext", {"supplementalGroupsPolicy": "strict"}),
    update(DEPLOYMENT, f"{SPEC}.securityContext", {"seLinuxChangePolicy": "recursive"}),
    update(DEPLOYMENT, f"{SPEC}.volumes", [
        {"name": "token", "projected": {"sources": [{"serviceAccountToken": {"path": "/token"}}]}}]),
    update(changed(DEPLOYMENT, f"{SPEC}.hostPID", True), f"{SPEC}.hostUsers", False),
    update(JOB, f"{SPEC}.hostUsers", False),
    update(JOB, f"{SPEC}.resources", {"limits": {"cpu": "1"}}),
    update(JOB, "spec.managedBy", "example.com/queue"),
    update(INDEXED, "spec.successPolicy", {"rules": [{"succeededCount": 1}]}),
    update(SERVICE, "spec.trafficDistribution", "PreferSameZone"),
    create(CLASSLESS, "spec.volumeAttributesClassName", "Upper"),
    create(AUTOSCALER, "spec.scaleTargetRef.apiVersion", DROPPED),
    update(AUTOSCALER, "spec.scaleTargetRef.apiVersion", "v1"),
]
