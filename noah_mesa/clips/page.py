"""A clip as one HTML file. It holds the scenes as data, and the dashboard's code to draw them."""

import gzip
import json
from base64 import b64encode
from pathlib import Path

import jinja2

from noah_mesa.clips.content import Content
from noah_mesa.core.data import plain
from noah_mesa.drawing.bundle import script_of
from noah_mesa.drawing.packing import png_address, scene_data

_HERE = Path(__file__).parent


def html_of(content: Content) -> str:
    from noah_mesa.analysis.boards import PALETTE, land_picture

    clip = {
        "scenes": [
            scene_data(scene) | {"words": content.clock(place)}
            for place, (_, scene) in enumerate(content.frames)
        ],
        "legend": [entry._asdict() for entry in content.legend],
        "pictures": [one and png_address(land_picture(one)) for one in content.backdrops],
        "palette": PALETTE,
        "framesASecond": content.frames_a_second,
    }
    data = gzip.compress(json.dumps(plain(clip)).encode(), compresslevel=6, mtime=0)
    template: jinja2.Template = jinja2.Template(
        (_HERE / "page.html").read_text("utf-8"), autoescape=True
    )
    return template.render(
        content=content, data=b64encode(data).decode(), script=script_of(_HERE / "player.js")
    )
