"""Decides which requests get in: by their token, and by the site whose page sent them."""

from dataclasses import dataclass
from hashlib import sha256
from ipaddress import IPv4Address, IPv6Address, ip_address
from secrets import compare_digest
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from noah_mesa.core.errors import shown

# Solara would fetch any other package for whoever asks, and serve it as a part of our site.
_SCRIPTS = "/_solara/cdn/"
_PACKAGES = (
    "@widgetti/solara-vuetify-app@10.1.1/",
    "echarts@5.4.0/",
    "font-awesome@4.5.0/",
    "requirejs@2.3.6/",
)
_FROM_A_PROXY = {"forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto"}


@dataclass(frozen=True)
class Access:
    token: str = ""  # if there is none, everyone is let in
    url: str = ""  # under which a reverse proxy serves the page

    @property
    def prefix(self) -> str:
        return urlsplit(self.url).path.rstrip("/")

    def objection(self, request: HTTPConnection) -> str:
        """It is empty for a request that may pass."""
        if self.token and not self._has_token(request):
            return "it lacks the token. Open the whole link that the dashboard printed at its start"
        before, _, package = request.scope["path"].partition(_SCRIPTS)
        if package and not before and (not package.startswith(_PACKAGES) or ".." in package):
            return "the page loads no such script"
        if request.scope["type"] == "websocket" and self._is_from_elsewhere(request):
            site = shown(request.headers["origin"])
            return f"it comes from a page at {site}. If that is your proxy, give that as --url"
        return ""

    def cookie(self, request: HTTPConnection) -> bytes | None:
        """For a browser that has come with the token in its link, and will not do so again."""
        if not (self.token and self._is_token(request.query_params.get("token"))):
            return None
        secure = "; Secure" if self.url.startswith("https:") and _is_proxied(request) else ""
        return f"{self._cookie_name}={self.token}; Path=/; HttpOnly; SameSite=Lax{secure}".encode()

    @property
    def _cookie_name(self) -> str:
        """Cookies know no ports, and one computer may serve two dashboards."""
        return f"noah-{sha256(self.token.encode()).hexdigest()[:8]}"

    def _has_token(self, request: HTTPConnection) -> bool:
        header = request.headers.get("authorization", "").removeprefix("token ")
        given = request.query_params.get("token"), request.cookies.get(self._cookie_name), header
        return any(map(self._is_token, given))

    def _is_token(self, given: str | None) -> bool:
        return compare_digest((given or "").encode(errors="replace"), self.token.encode())

    def _is_from_elsewhere(self, request: HTTPConnection) -> bool:
        """A browser lets any page that it shows open a socket here, but with no forged headers."""
        if "origin" not in request.headers:  # no browser leaves it out
            return False
        origin, headers = urlsplit(request.headers["origin"]), request.headers
        forwarded = headers.get("x-forwarded-host", "").split(",")[0].strip()
        if origin.netloc and origin.netloc in (forwarded, urlsplit(self.url).netloc):
            return False
        if origin.netloc != headers.get("host"):
            return True
        # Another site can point its own name at 127.0.0.1, and its origin then matches the host.
        ours = _address(request.scope["server"][0])
        is_named = origin.hostname != "localhost" and _address(origin.hostname) is None
        is_open = not (self.token or _is_proxied(request))
        return is_named and is_open and ours is not None and ours.is_loopback


def _is_proxied(request: HTTPConnection) -> bool:
    return not _FROM_A_PROXY.isdisjoint(request.headers)


def _address(name: str | None) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name or "")
    except ValueError:
        return None
