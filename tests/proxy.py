"""A real nginx on loopback, with a certificate of its own, in front of a server."""

import json
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager

import httpx
from serving import PATIENCE, Server
from wsproto import ConnectionType, WSConnection, events

NO_NGINX = (
    "No nginx was found, so the tests behind a proxy did not run. Install it and openssl "
    "(on Debian: apt install nginx openssl)."
)
#: Browsers take this for loopback. To Fracas it is a name like any other.
HOST = "table.localhost"
_UPGRADES = """
    proxy_http_version 1.1;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection "upgrade";
    proxy_set_header Host $host;
    proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
    proxy_set_header X-Forwarded-Proto $scheme;
"""
#: Left as it comes, nginx buffers, passes no WebSocket, rewrites `Host` and adds no header.
SETTINGS = {
    "default": "",
    "upgrading": _UPGRADES,
    "holding": "proxy_ignore_headers X-Accel-Buffering; proxy_buffers 8 1m; proxy_buffer_size 1m;",
    "cutting": f"{_UPGRADES} proxy_read_timeout 1s;",
}
_CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .;
    ssl_certificate certificate.pem;
    ssl_certificate_key key.pem;
    {servers}
}}
"""
_SERVER = (
    "server {{ listen 127.0.0.1:{} ssl; location / {{ proxy_pass http://127.0.0.1:{}; {} }} }}"
)


def nginx():
    found = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    return shutil.which("openssl") and found


class Proxied:
    """A `server`, and nginx on one port for each of the `SETTINGS`. Links go to the `main` one."""

    def __init__(self, folder, *args, main="default", origin=None):
        self.folder = folder
        listeners = {name: socket.create_server(("127.0.0.1", 0)) for name in SETTINGS}
        self.ports = {name: own.getsockname()[1] for name, own in listeners.items()}
        self.origin = origin or f"https://{HOST}:{self.ports[main]}"
        self.server = Server(folder / "home", *args, "--public-url", self.origin)
        new_key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem"
        names = f"-subj /CN={HOST} -addext subjectAltName=DNS:{HOST},IP:127.0.0.1"
        command = f"openssl req -x509 {new_key} {names} -out certificate.pem".split()
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=folder / "certificate.pem")
        servers = (
            _SERVER.format(self.ports[name], self.server.public_port, own)
            for name, own in SETTINGS.items()
        )
        (folder / "nginx.conf").write_text(_CONFIGURATION.format(servers="\n".join(servers)))
        for listener in listeners.values():
            listener.close()
        command = [nginx(), "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
        self.process = subprocess.Popen(command, cwd=folder)
        # It writes this once it is listening.
        while not (folder / "nginx.pid").exists():
            if self.process.poll() is not None:
                self.server.stop()
                raise RuntimeError((folder / "error.log").read_text())
            time.sleep(0.02)

    def client(self, setting="default", token=None):
        headers = {"Host": self.origin.removeprefix("https://"), "Origin": self.origin}
        return httpx.Client(
            base_url=f"https://127.0.0.1:{self.ports[setting]}",
            headers=headers | ({"Authorization": f"Bearer {token}"} if token else {}),
            verify=self.trust,
            timeout=PATIENCE,
            trust_env=False,
        )

    @contextmanager
    def socket(self, setting, path, first=None):
        """The messages of a WebSocket, until it is refused or closed."""
        plain = socket.create_connection(("127.0.0.1", self.ports[setting]), PATIENCE)
        talk = WSConnection(ConnectionType.CLIENT)

        def messages():
            text = ""
            while data := wire.recv(65536):
                talk.receive_data(data)
                for event in talk.events():
                    if isinstance(event, events.RejectConnection | events.CloseConnection):
                        return
                    if isinstance(event, events.AcceptConnection) and first:
                        wire.sendall(talk.send(events.TextMessage(first)))
                    if isinstance(event, events.TextMessage):
                        text += event.data
                        if event.message_finished:
                            yield json.loads(text)
                            text = ""

        with self.trust.wrap_socket(plain, server_hostname=HOST) as wire:
            origin = [(b"origin", self.origin.encode())]
            wire.sendall(talk.send(events.Request(HOST, path, extra_headers=origin)))
            yield messages()

    def logs(self):
        return "".join((self.folder / name).read_text() for name in ("access.log", "error.log"))

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE)
        self.server.stop()
