"""ASCII mode. Widgets draw with any glyph, and each finished line is put into ASCII here."""

import unicodedata
from functools import cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_LOOKALIKES = {
    "-": "─━┄┅┈┉╌╍╴╶╸╺–—−",
    "=": "═≡≈▄▅",
    "|": "│┃┆┇┊┋╎╏╵╷╹╻▏▎▍▕",
    "#": "║█▉▊▋▌▐▇■▓▀▒",
    "*": "●•◆★∗▆",
    "o": "○◇□◯",
    ".": "·░▂",
    "_": "▁",
    ":": "▃",
    ">": "▶►▸›→»≥⇒",
    "<": "◀◄◂‹←«≤",
    "^": "▲▴↑",
    "v": "▼▾↓",
    "x": "✓✔×✗",
    # A full stop in place of the ellipsis would make a number that is cut off look whole.
    "~": "±…",
    "'": "‘’‚",
    '"': "“”„",
    "!": "≠",
}
_ASCII = {glyph: plain for plain, glyphs in _LOOKALIKES.items() for glyph in glyphs}


@cache
def _stand_in(glyph: str) -> str:
    """Give ASCII of the same width. Letters and currency signs are the user's data, and stay."""
    if glyph in _ASCII:
        return _ASCII[glyph]
    if unicodedata.category(glyph).startswith(("L", "M", "Sc")):
        return glyph
    if "\u2500" <= glyph <= "\u257f":
        return "+"
    if "\u2580" <= glyph <= "\u259f":
        return "#"
    if "\u2800" <= glyph <= "\u28ff":
        return " " if glyph == "\u2800" else "*"
    bare = unicodedata.normalize("NFKD", glyph).encode("ascii", "ignore").decode()
    width = cell_len(glyph)
    return bare[:width].ljust(width, "?")


def to_ascii(text: str) -> str:
    return text if text.isascii() else "".join(map(_stand_in, text))


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]


ascii_filter = AsciiFilter(enabled=False)


def ascii_mode() -> bool:
    """Tell whether only ASCII is drawn, for a widget that has a way of its own to do so."""
    return ascii_filter.enabled
