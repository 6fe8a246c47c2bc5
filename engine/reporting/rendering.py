"""Filling in the templates. Whatever they print is translated, made printable and escaped."""

from collections.abc import Callable
from datetime import date
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ..messages import Figure, Message
from ..readable import literal
from .page import Page

# XML has no way to write these two.
_NOT_CHARACTERS = {0xFFFE: "\ufffd", 0xFFFF: "\ufffd"}


# A large picture prints the same few sizes and colours many times.
@lru_cache(4096, typed=True)
def _written(value: str | float) -> str:
    if isinstance(value, float):
        return f"{round(value, 2):.10g}"
    return value if isinstance(value, Markup) else literal(value).translate(_NOT_CHARACTERS)


def templates(say: Callable[[Message], str]) -> Environment:
    def printed(value: object) -> object:
        if isinstance(value, Figure):
            value = Message("{text}", text=value)
        if isinstance(value, Message):
            value = say(value)
        return _written(value) if isinstance(value, str | float) else value

    return Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        finalize=printed,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def html(page: Page, say: Callable[[Message], str], language: str) -> str:
    written = Message(
        "Written on {date} by Treewright {version}.",
        date=date.today().isoformat(),
        version=version("treewright"),
    )
    template = templates(say).get_template("page.html")
    return template.render(page=page, language=language, written=written)
