"""Writing PMML as lines of text, which costs a fraction of building elements for a large model."""

import re
from collections.abc import Iterable, Iterator
from importlib.metadata import version

from ...messages import ModelError

# Evaluators refuse the https spelling that the standard's pages now show.
NAMESPACE = "http://www.dmg.org/PMML-4_4"
INDENT = " "

# XML 1.0 cannot hold these, not even as character references.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PLAIN, _NO_CDATA = re.compile("[0-9A-Za-z$:-]*"), re.compile("\r|]]>")
# A parser turns raw tabs and line ends in an attribute into spaces.
_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
    | {space: f"&#{ord(space)};" for space in "\t\n\r"}
)


def escape(text: str) -> str:
    """Escape text for an attribute or an element. What XML cannot hold is refused by name."""
    if _FORBIDDEN.search(text):
        raise ModelError(
            "PMML cannot hold the control character in {text}. Remove it from the data.",
            text=repr(text),
        )
    return text.translate(_ESCAPES)


def constant(value: str | float, data_type: str) -> str:
    """Write a Constant.

    A parser may give a text in pieces, as at a bracket or an emoji, and pypmml keeps only the last
    piece. A CDATA section comes whole.
    """
    content = _spell(value)
    if isinstance(value, str) and not _PLAIN.fullmatch(value) and not _NO_CDATA.search(value):
        content = f"<![CDATA[{value}]]>"
    return f"{opening('Constant', dataType=data_type)}{content}</Constant>"


def _spell(value: object) -> str:
    # `float` first, since NumPy's own floats print with their type.
    return repr(float(value)) if isinstance(value, float) else escape(str(value))


def opening(name: str, /, **attributes: object) -> str:
    """Write a start tag. Floats keep every digit, and an attribute that is None is left out."""
    given = (f' {key}="{_spell(value)}"' for key, value in attributes.items() if value is not None)
    return f"<{name}{''.join(given)}>"


def tag(name: str, /, **attributes: object) -> str:
    """Write an element with nothing inside."""
    return opening(name, **attributes)[:-1] + "/>"


def block(name: str, /, *parts: str | Iterable[str], **attributes: object) -> Iterator[str]:
    """Yield an element around its parts, each of which is one line or many."""
    yield opening(name, **attributes)
    for part in parts:
        for line in [part] if isinstance(part, str) else part:
            yield INDENT + line
    yield f"</{name}>"


def document(description: str, *parts: str | Iterable[str]) -> Iterator[str]:
    """Yield a PMML 4.4 file, in which the parts follow the header."""
    application = tag("Application", name="Treewright", version=version("treewright"))
    header = block("Header", application, description=description)
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield from block("PMML", header, *parts, xmlns=NAMESPACE, version="4.4")
