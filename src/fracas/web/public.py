"""The address at which a proxy or a tunnel serves the table to players afar.

A proxy on this machine connects from loopback, and may leave no mark in the headers. So a request
is public because of the port at which it arrives, and the GM has another port.
"""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.types import Scope

from fracas.errors import MalformedError

_USUAL_PORTS = {"http": 80, "https": 443}
_HOST_NAME = re.compile(r"([a-z0-9_-]+\.)*[a-z_-][a-z0-9_-]*")


@dataclass(frozen=True)
class PublicAddress:
    #: As a browser writes it in `Origin`.
    origin: str
    #: The port on this machine to which the proxy passes requests.
    port: int
    #: Whether the GM's link works there too.
    gm: bool = False

    def is_named(self, host: str) -> bool:
        """Proxies differ on whether `Host` keeps the port."""
        try:
            return urlsplit(f"//{host}").hostname == urlsplit(self.origin).hostname
        except ValueError:
            return False

    def link(self, token: str) -> str:
        """A browser never sends what follows the #, so no proxy can log the token."""
        return f"{self.origin}/#/t/{token}"


def arrived_at(public: PublicAddress | None, scope: Scope) -> PublicAddress | None:
    """The public address, if that is where this request came in."""
    return public if public and scope["server"][1] == public.port else None


def origin_of(url: str) -> str:
    """The address that the GM gave, as a browser will spell it."""
    try:
        parts = urlsplit(url.strip())
        port, host = parts.port, _spelt(parts.hostname or "")
    except ValueError:
        raise _unusable("must be a whole web address") from None
    if parts.scheme not in _USUAL_PORTS or port == 0:
        raise _unusable("must be a whole web address")
    if "@" in parts.netloc:
        raise _unusable("cannot hold a user's name or a password")
    if parts.path not in ("", "/") or parts.query or parts.fragment:
        raise _unusable("cannot have anything after the host's name and port")
    if parts.scheme == "http" and not _is_loopback(host):
        raise _unusable("must begin with https, or anyone on the way could read the links")
    usual = port in (None, _USUAL_PORTS[parts.scheme])
    return f"{parts.scheme}://{host}" + ("" if usual else f":{port}")


def _unusable(why: str) -> MalformedError:
    return MalformedError(f"--public-url {why}. Write it like https://table.example")


def _spelt(host: str) -> str:
    name = host.encode("idna").decode()
    # Python and browsers encode a few letters differently, such as ß.
    if _HOST_NAME.fullmatch(name) and host in (name, name.encode().decode("idna")):
        return name
    address = ipaddress.ip_address(host)
    if address.is_unspecified:
        raise ValueError(host)
    return f"[{address}]" if address.version == 6 else str(address)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
