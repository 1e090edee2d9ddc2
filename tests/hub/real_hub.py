"""A real JupyterHub on loopback, set up as docs/hub.md says, with system accounts of its own.

It needs root, uv, micromamba and configurable-http-proxy.
"""

import contextlib
import os
import pwd
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import requests

ROOT = Path(__file__).parents[2]
CONFIG = """
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.Authenticator.allowed_users = {names}
c.Spawner.args = ["--LabApp.expose_app_in_browser=True"]
c.JupyterHub.services = [{{"name": "driver", "api_token": "{token}"}}]
scopes = ["admin:servers", "access:servers", "read:users"]
c.JupyterHub.load_roles = [{{"name": "driver", "services": ["driver"], "scopes": scopes}}]
"""


def wait_until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still waiting after {seconds} s")
        time.sleep(0.2)
    return result


class Hub:
    def __init__(self, folder, students):
        prefix = f"ck{secrets.token_hex(3)}"
        self.folder, self.bin, self.log = folder, folder / "env/bin", folder / "hub/log"
        self.instructor = f"{prefix}-teacher"
        self.students = [f"{prefix}-student{number}" for number in range(students)]
        self.passwords = {name: secrets.token_hex() for name in [self.instructor, *self.students]}
        self.token = secrets.token_hex()
        self.http = requests.Session()
        self.http.trust_env = False
        self.http.headers["Authorization"] = f"token {self.token}"

    def install(self):
        uv = shutil.which("uv", path=os.path.dirname(sys.executable)) or "uv"
        # Every account must be able to run this Python, and the tests' own may be in root's home.
        version = (ROOT / ".python-version").read_text().strip()
        create = ["micromamba", "create", "-y", "-q", "-c", "conda-forge", "--override-channels"]
        subprocess.run([*create, "-p", self.bin.parent, f"python={version}"], check=True)
        options = ["-q", "--compile-bytecode", "--link-mode=copy", "--refresh-package=coursekit"]
        subprocess.run(
            [uv, "pip", "install", *options, "-p", self.bin.parent, f"{ROOT}[hub]"], check=True
        )
        self.material = self.folder / f"env/lib/python{version}/site-packages/coursekit/material"

    def add_account(self, name):
        subprocess.run(["useradd", "-m", "-d", self.folder / name, name], check=True)
        (self.folder / name).chmod(0o755)  # as many systems leave it
        subprocess.run(["chpasswd"], input=f"{name}:{self.passwords[name]}", text=True, check=True)

    def remove_account(self, name):
        for process in (left := self.processes(name)):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(left, timeout=30)
        uid = pwd.getpwnam(name).pw_uid
        for runtime in Path(tempfile.gettempdir()).glob("coursekit-*"):
            if runtime.lstat().st_uid == uid:
                shutil.rmtree(runtime)
        subprocess.run(["userdel", "--force", name], check=True)

    def configure(self):
        with contextlib.ExitStack() as held:
            sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
            ports = [one.getsockname()[1] for one in sockets]
        self.url = f"http://127.0.0.1:{ports[0]}"
        manual = (ROOT / "docs/hub.md").read_text(encoding="utf-8")
        lines = re.search(r"```py\n(.*?)```", manual, re.DOTALL)[1]
        lines = lines.replace('"ada"', repr(self.instructor))
        lines = lines.replace("/srv/exchange", str(self.folder / "exchange"))
        self.log.parent.mkdir(mode=0o700)
        config = CONFIG.format(ports=ports, names=set(self.passwords), token=self.token) + lines
        self.log.with_name("jupyterhub_config.py").write_text(config)

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [self.bin / "jupyterhub"],
                cwd=self.log.parent,
                env={"PATH": os.environ["PATH"], "LANG": "C.UTF-8"},
                stdout=log,
                stderr=log,
            )

        def answers():
            if self.process.poll() is not None:
                raise RuntimeError(f"The hub did not start:\n{self.log.read_text()}")
            with contextlib.suppress(requests.ConnectionError):
                return self.http.get(f"{self.url}/hub/api/").ok

        wait_until(answers)

    def stop(self):
        self.process.terminate()
        self.process.wait(timeout=300)

    def spawn(self, name):
        user = f"{self.url}/hub/api/users/{name}"
        self.http.post(f"{user}/server").raise_for_status()
        wait_until(lambda: self.http.get(user).json()["server"])

    def course(self, name):
        return self.folder / name / "posterior-course"

    def run_as(self, name, *command, cwd="/"):
        """Run a command as one of the accounts, as they could in a terminal."""
        env = {"PATH": f"{self.bin}:/usr/bin:/bin", "HOME": str(self.folder / name), "USER": name}
        account = {"user": name, "group": name, "extra_groups": []}
        return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, **account)

    def processes(self, name):
        uid = pwd.getpwnam(name).pw_uid
        return [one for one in psutil.process_iter(["uids"]) if one.info["uids"].real == uid]

    def megabytes(self, name):
        """An account's memory: resident, and with what processes share counted once (PSS)."""
        resident = proportional = 0
        for process in self.processes(name):
            with contextlib.suppress(psutil.NoSuchProcess):
                memory = process.memory_full_info()
                resident, proportional = resident + memory.rss, proportional + memory.pss
        return resident / 1e6, proportional / 1e6


@contextlib.contextmanager
def running(students):
    """A started `Hub`. Its accounts, processes and files are removed afterwards."""
    with contextlib.ExitStack() as undo:
        # The checkout and its Python may be where other accounts cannot go.
        folder = Path(
            undo.enter_context(tempfile.TemporaryDirectory(prefix="hub-", dir="/var/tmp"))
        )
        folder.chmod(0o755)
        hub = Hub(folder, students)
        hub.install()
        for name in hub.passwords:
            hub.add_account(name)
            undo.callback(hub.remove_account, name)
        hub.configure()
        undo.callback(hub.stop)
        hub.start()
        yield hub
