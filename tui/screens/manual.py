"""The manual: the pages of docs/, to read without leaving the app."""

import re
from importlib.resources import files
from typing import ClassVar

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import CodeBlock, Heading, Markdown, MarkdownElement
from rich.padding import Padding
from rich.style import Style
from rich.text import Text
from rich.theme import Theme
from textual.app import ComposeResult
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from treewright.engine.messages import DataError, Message

from ..actions import Action
from ..language import verbatim
from ..themes import palette
from ..views import grid
from ..widgets.containers import Horizontal
from ..widgets.dialogs import ask
from ..widgets.labels import Panel
from ..widgets.rows import DOWN, UP, Rows
from ..widgets.window import Window

MANUAL = Message("Manual")
# The guides come first, and then the reference, as in the README. Any other page follows them.
FIRST_PAGES = (
    "tutorial.md",
    "raw-table.md",
    "campaign.md",
    "credit-policy.md",
    "better-tree.md",
    "monitoring.md",
    "cross-selling.md",
    "app.md",
    "keys.md",
    "tree-window.md",
    "commands.md",
    "from-shih.md",
    "data.md",
    "formats.md",
    "databases.md",
    "preparing.md",
    "method.md",
    "growing.md",
    "money.md",
    "optimising.md",
    "checking.md",
    "associations.md",
    "scoring.md",
    "sql.md",
    "reports.md",
    "model-files.md",
    "pmml.md",
    "python.md",
    "estimators.md",
    "performance.md",
    "split-search.md",
    "architecture.md",
)
# From this width the contents stand beside the page.
WIDE = 120


def read_pages() -> list[tuple[str, str]]:
    """Read the title and the text of each page."""
    found = {page.name: page for page in files("treewright.docs").iterdir()}
    names = dict.fromkeys([*FIRST_PAGES, *sorted(found)])
    texts = [found[n].read_text("utf-8") for n in names if n in found and n.endswith(".md")]
    return [(text.partition("\n")[0].lstrip("# "), text) for text in texts]


class _Code(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield Padding(Text(self.text.plain.rstrip(), palette().accent), (0, 0, 0, 2))


class _Heading(Heading):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        underline = Style(underline=self.tag == "h1")
        yield Text(self.text.plain, palette().heading + palette().accent + underline)


class _Markdown(Markdown):
    elements: ClassVar[dict[str, type[MarkdownElement]]] = {
        **Markdown.elements,
        "fence": _Code,
        "code_block": _Code,
        "heading_open": _Heading,
    }


class PageView(ScrollView, can_focus=True, inherit_bindings=False):
    DEFAULT_CSS = "PageView { overflow: hidden scroll; scrollbar-size: 1 1; padding-left: 1; }"
    ACTIONS = (
        Action("step", UP, "up k", args=(-1,), movement=True),
        Action("step", DOWN, "down j", args=(1,), movement=True),
        Action("page", Message("Page up"), "pageup", args=(-1,), movement=True),
        Action("page", Message("Page down"), "pagedown space", args=(1,), movement=True),
        Action("page", Message("First row"), "home", args=(-9999,), movement=True),
        Action("page", Message("Last row"), "end", args=(9999,), movement=True),
    )

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.lines: list[Strip] = []
        self.found: int | None = None

    def show(self, text: str) -> None:
        self.text, self.found = text, None
        self.relabel()
        self.scroll_to(y=0, animate=False)

    def relabel(self) -> None:
        styles = palette()
        looks = dict.fromkeys(("code", "item.bullet", "item.number"), styles.accent)
        looks |= {"table.border": styles.border, "table.header": styles.heading}
        theme = Theme({f"markdown.{name}": style for name, style in looks.items()})
        width = min(self.size.width - 2, 110) if self.size else 74
        # A terminal can neither show pictures nor follow links.
        text = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", re.sub(r"!\[[^]]*\]\([^)]+\)", "", self.text))
        lines = Console(width=max(width, 20), theme=theme).render_lines(_Markdown(text))
        self.lines = list(map(Strip, lines))
        self.virtual_size = Size(width, len(self.lines))
        self.refresh()

    def on_resize(self) -> None:
        self.relabel()

    def find(self, text: str, start: int) -> bool:
        numbers = range(start, len(self.lines))
        self.found = next((n for n in numbers if text in self.lines[n].text.casefold()), None)
        if self.found is not None:
            self.call_after_refresh(self.scroll_to, y=max(0, self.found - 3), animate=False)
        self.refresh()
        return self.found is not None

    def render_line(self, y: int) -> Strip:
        number = y + self.scroll_offset.y
        line = self.lines[number] if number < len(self.lines) else Strip([])
        base = self.rich_style
        style = base + (palette().selection if number == self.found else None)
        return line.apply_style(style).crop_extend(0, self.size.width, base)

    def action_step(self, lines: int) -> None:
        self.scroll_to(y=self.scroll_offset.y + lines, animate=False)

    def action_page(self, pages: int) -> None:
        self.action_step(pages * (self.size.height - 1))


class ManualWindow(Window):
    NAME = MANUAL
    DEFAULT_CSS = "ManualWindow.wide #contents { width: 36; }"
    ACTIONS = (
        Action(
            "find", Message("Find…"), "/", footer=Message("find"), keywords=Message("search locate")
        ),
        Action("find_next", Message("Find next"), "n", keywords=Message("search locate")),
        Action(
            "contents",
            Message("Contents"),
            "c left",
            footer=Message("contents"),
            keywords=Message("index pages"),
        ),
    )

    def __init__(self) -> None:
        super().__init__()
        self.texts = read_pages()
        titles = grid.Grid.of_rows([grid.Heading("")], [page[:1] for page in self.texts])
        self.titles = Rows(titles, header=False, stretch=0, widest=80)
        self.reader = PageView()
        self.contents = Panel(Message("Contents"), self.titles, id="contents")
        self.page = Panel(MANUAL, self.reader)
        self._is_reading = False
        self._sought = ""

    def compose(self) -> ComposeResult:
        yield Horizontal(self.contents, self.page)

    def on_mount(self) -> None:
        self.on_rows_moved()
        self.on_resize()

    def on_resize(self) -> None:
        is_wide = self.app.size.width >= WIDE
        self.set_class(is_wide, "wide")
        self.contents.display = is_wide or not self._is_reading
        self.page.display = is_wide or self._is_reading

    def _read(self, is_reading: bool) -> None:
        self._is_reading = is_reading
        self.on_resize()
        self.screen.set_focus(self.reader if is_reading else self.titles)

    def on_descendant_focus(self) -> None:
        self._is_reading = self.screen.focused is self.reader

    def on_rows_moved(self) -> None:
        title, text = self.texts[self.titles.cursor]
        self.page.retitle(verbatim(title))
        self.reader.show(text)

    def on_rows_activated(self) -> None:
        self._read(True)

    def action_contents(self) -> None:
        self._read(False)

    def back(self) -> None:
        if self._is_reading:
            self._read(False)
        else:
            self.desktop.close_window(self)

    def action_find(self) -> None:
        ask(self, Message("Find"), self._find, value=self._sought)

    def action_find_next(self) -> None:
        if self._sought:
            self._find(self._sought)
        else:
            self.action_find()

    def _find(self, text: str) -> None:
        """Search onwards from the last match, through every page."""
        self._sought, folded = text, text.casefold()
        start = 0 if self.reader.found is None else self.reader.found + 1
        current, count = self.titles.cursor, len(self.texts)
        others = (page % count for page in range(current + 1, current + count + 1))
        candidates = (page for page in others if folded in self.texts[page][1].casefold())
        while not self.reader.find(folded, start):
            if (page := next(candidates, None)) is None:
                raise DataError("Nothing matches {text}.", text=text)
            self.titles.move_to(page)
            self.on_rows_moved()
            start = 0
        self._read(True)
