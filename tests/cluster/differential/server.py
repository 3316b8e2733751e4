"""Writes to the API server as Helm does, over one connection."""
import base64
import copy
import http.client
import json
import ssl
import subprocess
from urllib.parse import quote, urlsplit

from .schema import Schema
from .three_way import PatchError, json_merge_patch, strategic_patch

RELEASE = "app"


class Refused(Exception):
    """Helm or the API server does not accept a write."""


def connect():
    view = ["kubectl", "config", "view", "--minify", "--raw", "--flatten", "--output=json"]
    config = json.loads(subprocess.run(view, capture_output=True, check=True).stdout)
    cluster = config["clusters"][0]
    if (cluster["name"], cluster["cluster"]["server"]) != ("test", "https://127.0.0.1:6443"):
        raise SystemExit("run this under tests/support/with-cluster")
    authority = base64.b64decode(cluster["cluster"]["certificate-authority-data"]).decode()
    trust = ssl.create_default_context(cadata=authority)
    connection = http.client.HTTPSConnection(urlsplit(cluster["cluster"]["server"]).netloc, context=trust, timeout=120)
    return connection, config["users"][0]["user"]["token"]


class Server:
    def __init__(self, namespace):
        self.namespace = namespace
        self.connection, self.token = connect()
        self.version = self.call("GET", "/version")["gitVersion"].lstrip("v").split("-")[0]
        self.definitions = self.call("GET", "/openapi/v2")["definitions"]
        self.resources = {}

    def send(self, *request):
        """The server closes a connection that idles, and also one whose request makes its handler panic."""
        for _ in range(2):
            try:
                self.connection.request(*request)
                return self.connection.getresponse()
            except (ConnectionError, ssl.SSLEOFError):
                self.connection.close()
        raise Refused("the server closes the connection")

    def call(self, verb, path, body=None, content="application/json"):
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": content, "Accept": "application/json"}
        response = self.send(verb, path, None if body is None else json.dumps(body).encode(), headers)
        text = response.read().decode()
        if response.status >= 300:
            raise Refused(json.loads(text).get("message", text) if text.startswith("{") else text)
        return json.loads(text)

    def resource(self, obj):
        """What discovery says of the object's kind; None if it is not served."""
        root = ("/apis/" if "/" in obj["apiVersion"] else "/api/") + obj["apiVersion"]
        if root not in self.resources:
            try:
                listed = self.call("GET", root)["resources"]
            except Refused:
                listed = []
            self.resources[root] = {r["kind"]: {**r, "root": root} for r in listed if "/" not in r["name"]}
        return self.resources[root].get(obj["kind"])

    def schema(self, obj):
        return Schema.of(self.definitions, obj["apiVersion"], obj["kind"])

    def collection(self, obj):
        resource = self.resource(obj)
        scope = f"/namespaces/{self.namespace}" if resource["namespaced"] else ""
        return f"{resource['root']}{scope}/{resource['name']}"

    def path(self, obj):
        name = obj["metadata"].get("name")
        if not isinstance(name, str) or name in ("", ".", "..") or "/" in name or "%" in name:
            raise Refused("Helm's client cannot make a URL of the name")
        return f"{self.collection(obj)}/{quote(name)}"

    def marked(self, obj):
        """With Helm's marks of ownership."""
        obj = copy.deepcopy(obj)
        marks = {"labels": {"app.kubernetes.io/managed-by": "Helm"},
                 "annotations": {"meta.helm.sh/release-name": RELEASE,
                                 "meta.helm.sh/release-namespace": self.namespace}}
        for section, added in marks.items():
            given = obj["metadata"].get(section)
            given = {} if given is None else given
            if not isinstance(given, dict) or not all(isinstance(v, (str, type(None))) for v in given.values()):
                raise Refused(f"Helm cannot decode metadata.{section}")
            obj["metadata"][section] = {**{key: value or "" for key, value in given.items()}, **added}
        return obj

    def write(self, method, new, old=None, live=None, dry_run=True):
        """Creates `new`, or updates the object that was written as `old` and is now `live`."""
        path, sent = self.path(new), self.marked(new)
        query = "?fieldManager=helm" + ("&dryRun=All" if dry_run else "")
        if method == "server":
            return self.call("PATCH", f"{path}{query}&fieldValidation=Strict", sent, "application/apply-patch+yaml")
        if old is None:
            return self.call("POST", self.collection(new) + query, sent)
        if method in ("replace", "strict-replace"):
            return self.replace(path, query + ("" if method == "replace" else "&fieldValidation=Strict"), sent, live)
        if new["kind"] == "APIService":  # Helm has no Go type for it.
            return self.call("PATCH", path + query, json_merge_patch(old, sent), "application/merge-patch+json")
        try:
            patch = strategic_patch(old, sent, live, self.schema(new))
        except PatchError as error:
            raise Refused(f"Helm cannot make a patch: {error}") from error
        return self.call("PATCH", path + query, patch, "application/strategic-merge-patch+json") if patch else live

    def replace(self, path, query, sent, live):
        """Tries again if a controller has written since the object was read."""
        while True:
            sent["metadata"]["resourceVersion"] = live["metadata"]["resourceVersion"]
            try:
                return self.call("PUT", path + query, sent)
            except Refused as error:
                if "the object has been modified" not in str(error):
                    raise
            live = self.call("GET", path)

    def refusal(self, *arguments):
        """Why a dry run of `write` fails; None if it succeeds."""
        try:
            self.write(*arguments)
        except Refused as error:
            return str(error)
        return None

    def patch(self, path, change):
        return self.call("PATCH", f"{path}?fieldManager=kube-controller-manager", change,
                         "application/merge-patch+json")

    def delete(self, obj):
        self.call("DELETE", self.path(obj) + "?propagationPolicy=Background")
