"""Treewright's own parts of a model file: named sections of JSON in PMML's Extension elements."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from lxml import etree

from ...progress import Progress
from ..pmml.markup import opening, tag
from ..pmml.parsing import Element

FORMAT = 2
EXTENDER = "Treewright"
# By name, the JSON of each section.
Sections = dict[str, Any]

# XML parsers refuse a text of over ten million bytes, so a section may take several elements.
_PIECE = 1_000_000
_ITEMS = 2000
# As JSON escapes, these need no care from XML.
_NOT_FOR_XML = re.compile("[\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def mark(name: str, value: object) -> str:
    return tag("Extension", extender=EXTENDER, name=name, value=value)


def section(name: str, content: Iterable[tuple[str, object]]) -> Iterator[str]:
    """Write a section, with one entry on each line."""
    entries = (f"  {json.dumps(key)}: {_json(value)}" for key, value in content)
    text = "{\n" + ",\n".join(entries) + "\n }"
    if not text.isascii():
        text = _NOT_FOR_XML.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    for start in range(0, len(text), _PIECE):
        piece = text[start : start + _PIECE]
        piece = piece.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        yield f"{opening('Extension', extender=EXTENDER, name=name)}{piece}</Extension>"


def _json(value: object) -> str:
    """Write a value as JSON, in pieces.

    A long list goes a few items at a time: no other thread runs within one `dumps`.
    """
    if not isinstance(value, list) or len(value) <= _ITEMS:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    parts = (_json(value[at : at + _ITEMS])[1:-1] for at in range(0, len(value), _ITEMS))
    return f"[{','.join(parts)}]"


def _elements(root: Element) -> list[Element]:
    own = f'{{*}}Extension[@extender="{EXTENDER}"]'
    return [*root.iterfind("{*}MiningBuildTask/" + own), *root.iterfind(own)]


def read_mark(root: Element, name: str) -> str | None:
    return next((each.get("value") for each in _elements(root) if each.get("name") == name), None)


def read_sections(root: Element, progress: Progress) -> Sections:
    pieces = defaultdict(list)
    for element in _elements(root):
        if element.get("value") is None:
            pieces[element.get("name", "")].append(element.text or "")
    sections = {}
    for name, texts in pieces.items():
        progress.check()
        sections[name] = json.loads("".join(texts))
    return sections


def checksum(root: Element) -> str:
    """Digest what other tools read. Indentation, line ends and comments do not change that."""
    digest = hashlib.sha256()
    for part in root:
        if etree.QName(part).localname not in ("Header", "MiningBuildTask", "Extension"):
            # What has no canonical form, such as a relative namespace, is not as it was saved.
            with suppress(etree.C14NError):
                digest.update(etree.tostring(part, method="c14n", exclusive=True))
    return digest.hexdigest()[:32]
