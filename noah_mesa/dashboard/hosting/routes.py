"""All that our page asks of Solara's server. Other routes would serve, fetch or delete files."""

import re
from functools import cache
from pathlib import Path
from urllib.request import urlopen

from solara.server import settings
from solara.settings import assets

from noah_mesa.core.errors import InputError, say
from noah_mesa.core.files.output import write_whole

_ROUTES = re.compile(
    r"/|/readyz"
    r"|/jupyter/api/kernels/[\w-]+(/channels)?"
    r"|/jupyter/nbextensions/(\w[\w.-]*/)*\w[\w.-]*\.js"
    r"|/_solara/api/close/[\w-]+"
    r"|/static/(assets/)?[\w-]+\.(css|js|png|svg)"
)
_SCRIPTS = "/_solara/cdn/"
_APP = "@widgetti/solara-vuetify-app@10.1.1/dist/"
_FONTS = [  # Roboto in three weights, each upright and italic, and the icons
    *("cb41c1e71debe927815c", "2d241905f5d9b81989af", "1ab7bbddcdbde1b6f274"),
    *("06db94b5fad70e44175d", "f9ca3454c3a66edb5a81", "d8ba12774e48a5a73c24"),
    "d9f39587ab2751b33bcf",
]
_FETCH_SECONDS = 20


def is_route(path: str) -> bool:
    return bool(_ROUTES.fullmatch(path))


def script_at(path: str) -> Path | None:
    """The installed file, if this is the path of one that the page loads."""
    name = path.removeprefix(_SCRIPTS)
    file = name in _scripts() and Path(settings.assets.proxy_cache_dir, name)
    return file if file and file.is_file() else None


def fetch_missing_scripts() -> None:
    """Once, where solara-assets cannot be installed, as on Windows. No request leads here."""
    for name in (name for name in _scripts() if not script_at(name)):
        try:
            with urlopen(f"{assets.cdn}{name}", timeout=_FETCH_SECONDS) as answer:
                write_whole(Path(settings.assets.proxy_cache_dir, name), answer.read())
        except (OSError, InputError) as error:
            advice = "Connect to the internet once, or install solara-assets again"
            return say(f"the page lacks {name}, which cannot be fetched ({error}). {advice}")


@cache
def _scripts() -> list[str]:
    from solara.server.server import ipywidgets_major as major

    own = f"solara-vuetify-app{major}.min.js", f"main{major}.css", "fonts.css"
    return [
        *(_APP + name for name in (*own, *(f"{font}.woff2" for font in _FONTS))),
        "echarts@5.4.0/dist/echarts.min.js",
        "font-awesome@4.5.0/css/font-awesome.min.css",
        "requirejs@2.3.6/require.js",
    ]
