"""A real nginx in front of a server, set up as docs/hosting.md says."""

import os
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from tests.support.server import free_port, wait_until

LOGIN = {"username": "ann", "password": "knock at ten"}
_DOCUMENTED = re.search(
    r"```nginx\n(.*?)```", (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8"), re.DOTALL
)[1]


class Nginx:
    def __init__(self, folder, port):
        self.folder = folder
        self.url = f"http://127.0.0.1:{port}/gin"

    def set_password(self, password):
        (self.folder / "players.htpasswd").write_text(f"{LOGIN['username']}:{{PLAIN}}{password}\n")


@contextmanager
def behind_nginx(server, more="", *, asks_password=True):
    """`more` is added to the documented location. `{folder}` in it stands for `Nginx.folder`."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if program is None:
        pytest.skip("nginx is missing: `apt install nginx` or `brew install nginx`")
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch)).chmod(0o755)
        nginx = Nginx(folder, port := free_port())
        nginx.set_password(LOGIN["password"])
        location = _DOCUMENTED if asks_password else re.sub(r".*auth_basic.*\n", "", _DOCUMENTED)
        location = location.replace(":8000", f":{server.port}").replace("/etc/nginx", scratch).rstrip("}\n")
        buffers = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        site = f"listen 127.0.0.1:{port}; {location} {more.replace('{folder}', scratch)} }}"
        settings = folder / "nginx.conf"
        settings.write_text(
            f"daemon off; pid pid; events {{}} http {{ access_log access; {buffers} server {{ {site} }} }}"
        )
        with subprocess.Popen([program, "-p", folder, "-e", folder / "log", "-c", settings]) as running:
            try:
                wait_until(psutil.Process(running.pid).net_connections, "nginx to listen")
                yield nginx
            finally:
                running.terminate()
