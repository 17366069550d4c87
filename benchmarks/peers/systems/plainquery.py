"""Plainquery as a process of its own, through its HTTP API."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from peers.models import DIRECT, PATIENCE_SECONDS, Json
from peers.postgres import Login
from peers.systems import MODEL_NAME


@dataclass(frozen=True)
class Plainquery:
    url: str
    key: str

    def call(self, method: str, path: str, body: Json | None = None) -> Json:
        """Each request has a connection of its own. A question that fails is a reply like any other."""
        headers = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        try:
            with DIRECT.open(urllib.request.Request(self.url + path, data, headers, method=method)) as response:
                return dict(json.load(response))
        except urllib.error.HTTPError as refusal:
            reply = dict(json.load(refusal))
            if "query_id" not in reply:
                raise RuntimeError(f"{method} {path} was refused: {reply}") from refusal
            return reply

    def connect(self, login: Login) -> None:
        self.call(
            "POST",
            "/database/connect",
            {
                "db_type": "postgres",
                "db_host": login.host,
                "db_port": login.port,
                "db_name": login.database,
                "db_user": login.user,
                "db_password": login.password,
            },
        )
        _wait(lambda: bool(self.call("GET", f"/connections/{login.database}")["profiled"]))

    def ask(self, login: Login, question: str, **options: object) -> Json:
        body = {"connection": login.database, "question": question, **options}
        return self.call("POST", "/database/query-and-execute", body)


@contextmanager
def running(launcher: Path, model_url: str, **settings: str) -> Iterator[Plainquery]:
    """In a new home, so that it has learned nothing."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    product = Plainquery(f"http://127.0.0.1:{port}", secrets.token_hex(16))
    with TemporaryDirectory() as home:
        Path(home).chmod(0o755)  # Under root, the embedded PostgreSQL runs as another user.
        settings |= {
            "HOME": home,
            "HOST": "127.0.0.1",
            "PORT": str(port),
            "ADMIN_KEY": product.key,
            "RATE_LIMIT": "0",
            "MODEL_URL": model_url,
            "MODEL_NAME": MODEL_NAME,
        }
        variables = os.environ | {f"PLAINQUERY_{name}": value for name, value in settings.items()}
        with subprocess.Popen([launcher, "run"], env=variables, stdout=sys.stderr) as process:
            try:
                _wait(lambda: _is_ready(product, process))
                yield product
            finally:
                process.terminate()


def _is_ready(product: Plainquery, process: subprocess.Popen[bytes]) -> bool:
    if process.poll() is not None:
        raise RuntimeError("Plainquery stopped before it was ready.")
    try:
        DIRECT.open(f"{product.url}/q/health/ready").close()
    except OSError:
        return False
    return True


def _wait(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("Plainquery did not become ready.")
        time.sleep(0.5)
