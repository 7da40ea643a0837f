"""A real server on loopback, and Chromium to look at it."""

import os
import shutil
import subprocess
import sys

import httpx

#: Seconds. Only a failure waits so long, and on a busy machine a first page can take twenty.
PATIENCE = 120
NO_BROWSER = (
    "No Chromium was found, so the browser tests did not run. Install one (on Debian: "
    "apt install chromium), or name one in FRACAS_CHROMIUM."
)


def chromium():
    """The first has no windows to draw, and runs the tests in two thirds of the time."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "msedge")
    return os.environ.get("FRACAS_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


#: With `--lan`, it takes this computer for the whole network, and listens on loopback alone.
LOOPBACK_LAN = """
from fracas.cli.main import main
from fracas.web import server
listen = server.listen
server.listen = lambda port, lan: listen(port, lan=False)
server.lan_addresses = lambda: ["127.0.0.1"]
main()
"""


class Server:
    def __init__(self, home, *args, port=0, lan=False, **variables):
        """It opens a browser only if `BROWSER` names one."""
        self.home = home
        program, args = (
            (("-c", LOOPBACK_LAN), (*args, "--lan")) if lan else (("-m", "fracas"), args)
        )
        command = [sys.executable, *program, "serve", "--port", str(port), *args]
        command += [] if "BROWSER" in variables else ["--no-browser"]
        env = os.environ | {"FRACAS_HOME": str(home)} | variables
        self.process = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True)
        self.links = {}
        for line in self.process.stdout:
            role, _, url = line.strip().partition(": ")
            if line.startswith("Point the tunnel"):
                self.public_port = int(line.rpartition(":")[2])
            elif url.startswith("http"):
                self.links[role] = url
            else:
                break
        self.url = self.links["GM"].partition("#")[0]
        self.base, _, self.token = self.url.partition("/t/")
        self.port = int(self.base.rpartition(":")[2])
        headers = {"Authorization": f"Bearer {self.token}"}
        self.api = httpx.Client(
            base_url=f"{self.base}/api/v1", headers=headers, timeout=PATIENCE, trust_env=False
        )
        self.api.get("/me").raise_for_status()

    def start(self, **new):
        return self.api.post("/fights", json=new).raise_for_status().json()["id"]

    def picture(self, fight):
        return self.api.get(f"/fights/{fight}").json()

    def do(self, fight, *lines):
        for line in lines:
            command = {"line": line, "version": self.picture(fight)["version"]}
            done = self.api.post(f"/fights/{fight}/commands", json=command)
            assert done.is_success, done.text

    def link(self, fight, seat=""):
        return next(k for k in self.api.get(f"/fights/{fight}/links").json() if k["seat"] == seat)

    def stop(self):
        self.api.close()
        self.process.terminate()
        self.process.wait(PATIENCE)
        self.process.stdout.close()
