"""Makes users' names legible in a figure, in whatever script they are written."""

from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.text import Text


def legible(ax: Axes) -> Axes:
    """A letter that the usual font lacks comes from another, or else is spelled as \\u674e."""
    for axis in (ax.xaxis, ax.yaxis):
        labels = axis.get_ticklabels()
        changed = [label for label in labels if _mended(label)]
        if changed:  # or drawing would put the old words back
            axis.set_ticks(axis.get_ticklocs(), [label.get_text() for label in labels])
    mend_texts(ax)
    return ax


def mend_texts(artist: Artist) -> None:
    for text in artist.findobj(Text):
        _mended(text)


def _mended(text: Text) -> bool:
    """Whether its words had to change."""
    words = text.get_text()
    if words.isascii():
        return False
    usual = font_manager.get_font(font_manager.findfont(text.get_fontproperties()))
    lacking = {c: _family_with(c) for c in words if c != "\n" and not usual.get_char_index(ord(c))}
    families = [*text.get_fontfamily(), *filter(None, lacking.values())]
    text.set_fontfamily(list(dict.fromkeys(families)))
    spelled = {ord(c): ascii(c)[1:-1] for c, family in lacking.items() if not family}
    text.set_text(words.translate(spelled))
    return bool(spelled)


@cache
def _family_with(letter: str) -> str | None:
    return next((family for family, letters in _fonts() if ord(letter) in letters), None)


@cache
def _fonts() -> list[tuple[str, frozenset[int]]]:
    """Those of this computer with their letters, the richest first, so that a name gets one."""
    found: dict[str, frozenset[int]] = {}
    for font in font_manager.fontManager.ttflist:
        is_boxes = "lastresort" in font.name.lower().replace(" ", "")  # one for every letter
        if font.style == "normal" and font.weight == 400 and not (is_boxes or font.name in found):
            with suppress(OSError, RuntimeError):
                found[font.name] = frozenset(font_manager.get_font(font.fname).get_charmap())
    return sorted(found.items(), key=lambda font: (-len(font[1]), font[0]))
