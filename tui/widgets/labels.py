"""Text and frames that follow the language."""

import re
from collections.abc import Sequence
from itertools import product

from rich import _wrap
from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.containers import Vertical
from textual.content import Content
from textual.strip import Strip
from textual.widget import Widget

from treewright.engine.messages import Message

from ..language import say_without_flags
from ..themes import palette
from ..views.text import literal, shorten

# Rich and Textual would end a line at a no-break space, and so part the number 5 456 000.
_wrap.re_word = re.compile(r"\s*[\S\u00a0]+\s*")


def shown(message: Message) -> str:
    """Put a message into the user's language, safe to draw whatever its values hold."""
    return literal(say_without_flags(message))


def joined(first: Message, second: Message) -> Message:
    """Set two phrases side by side."""
    return Message("{first} · {second}", first=first, second=second)


def fitted(names: Sequence[str], width: int, whole: int | None = None) -> list[str]:
    """Space names out on one line. Where room is short the longest give way, but not `whole`."""
    labels = [f" {name} " for name in names]
    if sum(map(cell_len, labels)) <= width:
        return labels
    labels = [label if place == whole else label[:-1] for place, label in enumerate(labels)]
    longest_first = sorted(set(range(len(names))) - {whole}, key=lambda at: -cell_len(names[at]))
    # One name cut well reads better than several that each lack a letter.
    for least, place in product((10, 6, 1), longest_first):
        excess = sum(map(cell_len, labels)) - width
        if excess > 0:
            room = max(cell_len(labels[place]) - 1 - excess, least)
            labels[place] = " " + (shorten(names[place], room) if room > 3 else names[place][0])
    return labels


class Caption(Widget):
    """Shows sentences, one a line and wrapped. The classes muted, heading and warning style it."""

    DEFAULT_CSS = """
    Caption {
        height: auto;
        &.muted { color: $text-muted; }
        &.heading { text-style: bold; color: $primary; }
        &.warning { color: $warning; }
    }
    """

    def __init__(self, *messages: Message, id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self.messages = messages

    def show(self, *messages: Message) -> None:
        earlier, self.messages = self.messages, messages
        if messages != earlier:
            self.refresh(layout=self.styles.is_auto_height or self.styles.is_auto_width)

    def render(self) -> Content:
        return Content("\n".join(map(shown, self.messages)))


class Panel(Vertical):
    """Draws a frame with a title, which stands out while it holds the focus."""

    DEFAULT_CSS = """
    Panel {
        border: round $border-blurred;
        border-title-color: $text-muted;
        &.-focused { border: round $border; }
        &.-focused:ansi { border: double $border; }
    }
    """

    def __init__(
        self, title: Message, *children: Widget, id: str | None = None, classes: str = ""
    ) -> None:
        super().__init__(*children, id=id, classes=classes)
        self.retitle(title)

    def retitle(self, title: Message) -> None:
        self.title = title
        self.relabel()

    def relabel(self) -> None:
        style = palette().accent + Style(bold=True) if self.has_class("-focused") else ""
        self.border_title = Text.assemble((shown(self.title), style))

    def render_line(self, y: int) -> Strip:
        return Strip([])

    def on_descendant_focus(self) -> None:
        self._mark_focus()

    def on_descendant_blur(self) -> None:
        self._mark_focus()

    def _mark_focus(self) -> None:
        """Restyle the frame alone. With :focus-within, all inside it would be styled anew."""
        if self.has_focus_within != self.has_class("-focused"):
            self.set_class(self.has_focus_within, "-focused", update=False)
            self.app.stylesheet.update_nodes([self])
            self.relabel()
