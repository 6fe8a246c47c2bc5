"""How wide a text is, and where its lines break. SVG leaves both to whoever writes it.

The widths are Arial's, which Helvetica and Liberation Sans share. A reader may have none of them,
so the picture also tells a line that nearly fills its box how long it has to be.
"""

import re
import unicodedata
from functools import lru_cache

# In hundredths of the font's size.
_WIDTHS = {
    letter: width / 100
    for width, letters in {
        22: "ijl'|",
        28: " !,./:;I[\\]ft",
        34: '"()-`r{}*·',
        50: "Jcksvxyz^",
        56: "#$?_0123456789Labdeghnopqu–€£",
        61: "+<=>~FTZß±",
        67: "&ABEKPSVXY",
        72: "CDHNRUw",
        78: "GOQ",
        84: "Mm",
        100: "%@W…→",
    }.items()
    for letter in letters
}
_OTHER, _BOLD = 0.72, 1.08
# A line may end after a space, and after the marks that join the words of a name.
_PIECES = re.compile(r"[^ _/-]*[_/-]+ *|[^ _/-]+ *| +")


@lru_cache(4096)
def _letter_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.1
    return _WIDTHS.get(unicodedata.normalize("NFD", letter)[0], _OTHER)


def text_width(text: str, size: float, is_bold: bool = False) -> float:
    return sum(map(_letter_width, text)) * size * (_BOLD if is_bold else 1)


@lru_cache(4096)
def wrapped(text: str, room: float, size: float, is_bold: bool, most: int) -> tuple[str, ...]:
    """Break a text into at most so many lines. If more is left, the last ends in an ellipsis."""

    def fits(line: str) -> bool:
        return text_width(line.rstrip(), size, is_bold) <= room

    if text and fits(text):
        return (text.rstrip(),)
    lines = [""]
    for found in _PIECES.finditer(text):
        for piece in [found[0]] if fits(found[0]) else found[0]:
            if fits(lines[-1] + piece):
                lines[-1] += piece
            elif len(lines) < most:
                lines.append(piece)
            else:
                last = lines.pop() + piece
                while not fits(last + "…"):
                    last = last[:-1]
                return (*map(str.rstrip, lines), last.rstrip() + "…")
    return tuple(line.rstrip() for line in lines if line)
