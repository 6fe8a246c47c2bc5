"""The menu bar at the top of the desktop, and the footer."""

from collections.abc import Callable

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.widget import Widget

from treewright.engine.messages import Message

from ..actions import BoundAction, key_name
from ..jobs import Job
from ..themes import palette
from ..views.text import shorten
from .labels import shown

Piece = tuple[Text, Callable[[], object] | None]


class Bar(Widget):
    """Shows a line of pieces that can be clicked, and sends it only when it changes."""

    DEFAULT_CSS = "Bar { height: 1; background: $panel; }"

    def __init__(self) -> None:
        super().__init__()
        self._pieces: list[Piece] = []
        self._line = Text()

    def show(self, left: list[Piece], right: list[Piece]) -> None:
        """Show these pieces. Those at the end of the left side give way to the right side."""
        room = self.app.size.width - sum(text.cell_len for text, _ in right)
        self._pieces = []
        for piece in left:
            if piece[0].cell_len <= room:
                self._pieces.append(piece)
                room -= piece[0].cell_len
        self._pieces += [(Text(" " * room), None), *right]
        line = Text(no_wrap=True).join(text for text, _ in self._pieces)
        if line != self._line:
            self._line = line
            self.refresh()

    def show_all(self, pieces: list[Piece]) -> None:
        """Show every piece. Where room is short they move closer, and then the longest are cut."""
        texts, width = [text for text, _ in pieces], self.app.size.width
        if sum(text.cell_len for text in texts) > width:
            for text in texts:
                text.rstrip()
        for _ in range(sum(text.cell_len for text in texts) - width):
            longest = max(texts, key=lambda text: text.cell_len)
            longest.truncate(longest.cell_len - 1, overflow="ellipsis")
        self.show(pieces, [])

    def render(self) -> Text:
        return self._line

    def offset_of(self, index: int) -> int:
        return sum(text.cell_len for text, _ in self._pieces[:index])

    def on_click(self, event: events.Click) -> None:
        event.stop()
        for index, (text, pressed) in enumerate(self._pieces):
            if pressed and 0 <= event.x - self.offset_of(index) < text.cell_len:
                pressed()
                break


def key_piece(bound: BoundAction, word: Message) -> Piece:
    key = key_name(bound.action.keys.split()[0])
    styles = palette()
    text = Text.assemble(" ", (key, styles.accent + styles.heading.without_color), " ")
    return text + Text(shown(word) + " "), bound.perform


def progress_piece(job: Job, width: int, tick: int) -> Piece:
    """Draw the stage and a bar. Where the share that is done is unknown, a block travels."""
    length = min(max(width - cell_len(shown(job.stage)) - 7, 6), 16)
    if job.share is None:
        start, end, figure = tick % (length + 3) - 3, tick % (length + 3), ""
    else:
        start, end, figure = 0, round(job.share * length), f"{job.share:.0%}"
    bar = "".join("█" if start <= cell < end else "░" for cell in range(length))
    stage = shorten(shown(job.stage), max(0, width - length - 7))
    return Text.assemble(
        " ", (bar, palette().accent), f"{figure:>5} " if figure else " ", stage
    ), None
