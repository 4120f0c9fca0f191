"""A room's two pages. Each is one file, which needs nothing from the internet."""

from pathlib import Path

import jinja2
import segno

from noah_mesa.drawing.bundle import script_of
from noah_mesa.room.room import Room
from noah_mesa.room.roster import LONGEST_NAME
from noah_mesa.room.stage import BROWSER

_POLICY = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'; "
    "connect-src 'self' ws: wss:; frame-src 'self'; frame-ancestors 'self'"
)
HEADERS = {
    "content-security-policy": _POLICY,
    "referrer-policy": "no-referrer",  # its address holds the token
    "cache-control": "no-store",
}


def page_of(name: str | None, script: Path | None, room: Room, link: str) -> bytes:
    """That of a phone has no name. Its markup lies beside its script."""
    folders = [script.parent, BROWSER] if script else [BROWSER]
    pages = jinja2.Environment(loader=jinja2.FileSystemLoader(folders), autoescape=True)
    return (
        pages.get_template(f"{name or ('phone' if script else 'programs')}.html")
        .render(
            title=room.spec.model_title,
            unit=room.spec.series.removesuffix("s"),
            link=link,
            code=segno.make(link, micro=False).svg_data_uri(light="#fff"),
            takes_people=bool(room.stage_class.phone),
            longest_name=LONGEST_NAME,
            script=script_of(script) if script else "",
        )
        .encode()
    )
