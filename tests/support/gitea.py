"""A real Gitea on loopback, with its data in a folder of the test's."""
import contextlib
import getpass
import json
import socket
import subprocess
import time
import urllib.request

SETTINGS = """RUN_USER = {user}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[oauth2]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
"""


class Gitea:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        settings = folder / "app.ini"
        settings.write_text(SETTINGS.format(user=getpass.getuser(), port=port))
        self.origin = f"http://127.0.0.1:{port}"
        self.command = ["gitea", "--work-path", folder, "--config", settings]
        self.log = folder / "gitea.log"
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    @contextlib.contextmanager
    def running(self):
        with self.log.open("w") as log, subprocess.Popen([*self.command, "web"], stdout=log, stderr=log) as server:
            try:
                self.wait_for(server)
                yield self
            finally:
                server.kill()

    def wait_for(self, server):
        deadline = time.monotonic() + 180
        while server.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError):
                return self.opener.open(self.origin + "/api/v1/version").close()
            time.sleep(0.2)
        raise AssertionError("Gitea did not start:\n" + self.log.read_text())

    def add_user(self, login, scopes="all"):
        """Returns a token of the new account."""
        done = subprocess.run(
            [*self.command, "admin", "user", "create", "--username", login, "--email", login + "@example.test",
             "--random-password", "--must-change-password=false", "--access-token", "--access-token-scopes", scopes],
            check=True, capture_output=True, text=True)
        return next(line for line in done.stdout.splitlines() if "Access token" in line).split()[-1]

    def call(self, token, method, path, **body):
        request = urllib.request.Request(
            f"{self.origin}/api/v1{path}", json.dumps(body).encode() if body else None, method=method,
            headers={"Authorization": "token " + token, "Content-Type": "application/json"})
        with self.opener.open(request) as answer:
            return json.loads(answer.read() or "null")
