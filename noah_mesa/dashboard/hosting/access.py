"""Decides which requests get in: by their token, their host, and the site whose page sent them."""

import hmac
import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from noah_mesa.core.errors import shown
from noah_mesa.core.files.output import cache_folder

_FROM_A_PROXY = {"forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto"}
_KEY_BYTES = 32
_COOKIE_SECONDS = 180 * 24 * 3600
_NO_TOKEN = (
    "it lacks the token. Ask whoever started this dashboard, such as your teacher, for its link. "
    "If that was you, open the whole link that it printed"
)


@dataclass(frozen=True)
class Access:
    token: str = ""  # if there is none, everyone is let in
    url: str = ""  # under which a reverse proxy serves the page
    names: frozenset[str] = frozenset()  # of this computer
    #: What a browser keeps that has been let in. Unlike the token, it outlasts a restart.
    cookie_name: str = ""
    cookie_value: str = ""

    @classmethod
    def new(cls, port: int, token: bool, url: str, names: frozenset[str]) -> "Access":
        if not token:
            return cls("", url, names)
        # Cookies know no ports, and one computer may serve two dashboards.
        value = hmac.new(_users_key(), str(port).encode(), "sha256").hexdigest()
        return cls(secrets.token_urlsafe(16), url, names, f"noah-{port}", value)

    @property
    def prefix(self) -> str:
        return urlsplit(self.url).path.rstrip("/")

    def objection(self, request: HTTPConnection) -> str:
        """It is empty for a request that may pass."""
        if self.token and not self._is_let_in(request):
            return _NO_TOKEN
        if not self._is_our_host(request):
            name = shown(request.headers.get("host"))
            return f"it is for {name}. If that name leads to this dashboard, give it as --url"
        if request.scope["type"] == "websocket" and self._is_from_elsewhere(request):
            site = shown(request.headers["origin"])
            return f"it comes from a page at {site}. If that is your proxy, give that as --url"
        return ""

    def cookie(self, request: HTTPConnection) -> bytes | None:
        """For a browser that has come with the token in its link, and will not do so again."""
        if not (self.token and is_same(request.query_params.get("token"), self.token)):
            return None
        secure = "; Secure" if self.url.startswith("https:") and is_proxied(request.headers) else ""
        flags = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
        return f"{self.cookie_name}={self.cookie_value}; {flags}".encode()

    def _is_let_in(self, request: HTTPConnection) -> bool:
        header = request.headers.get("authorization", "").removeprefix("token ")
        tokens = request.query_params.get("token"), header
        has_cookie = is_same(request.cookies.get(self.cookie_name), self.cookie_value)
        return has_cookie or any(is_same(given, self.token) for given in tokens)

    def _is_our_host(self, request: HTTPConnection) -> bool:
        """Another site can point its own name at this computer, and then read what it answers."""
        if self.token and is_proxied(request.headers):  # it can forge these, but has no cookie
            return True
        with suppress(ValueError):
            name = urlsplit(f"//{request.headers.get('host', '')}").hostname or ""
            ours = "localhost", urlsplit(self.url).hostname, *self.names
            return name in ours or bool(ip_address(name))
        return False

    def _is_from_elsewhere(self, request: HTTPConnection) -> bool:
        """A browser lets any page that it shows open a socket here, but with no forged headers."""
        if "origin" not in request.headers:  # no browser leaves it out
            return False
        origin, headers = request.headers["origin"].partition("://")[2], request.headers
        forwarded = headers.get("x-forwarded-host", "").split(",")[0].strip()
        return not (
            origin and origin in (headers.get("host"), forwarded, urlsplit(self.url).netloc)
        )


def is_proxied(headers: Iterable[str]) -> bool:
    return not _FROM_A_PROXY.isdisjoint(headers)


def is_same(given: str | None, secret: str) -> bool:
    return secrets.compare_digest((given or "").encode(errors="replace"), secret.encode())


def _users_key() -> bytes:
    """Where none can be kept, a new one serves until the dashboard stops."""
    file, key = cache_folder() / "dashboard.key", secrets.token_bytes(_KEY_BYTES)
    with suppress(OSError):
        if file.exists() and len(kept := file.read_bytes()) == _KEY_BYTES:
            return kept
        with open(file, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as new:
            new.write(key)
    return key
