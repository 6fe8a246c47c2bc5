"""Tabs that take one line."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import ClassVar

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual import events
from textual.widget import Widget

from treewright.engine.messages import Message

from ..actions import Action
from ..notices import tell
from ..themes import palette
from .containers import Vertical, first_focusable, is_shown
from .labels import fitted, shown

_RAISED = "¹²³⁴⁵⁶⁷⁸⁹"
# So many cells may be cut from long names, before a tab loses its name.
_CUT = 6
_GO_IN = Action(
    "go_in", Message("Go into the tab"), "enter down j space", footer=Message("edit"), movement=True
)


class Tab(Vertical):
    """Holds one page of a window, under a title."""

    def __init__(
        self, title: Message, *children: Widget, id: str, keywords: Message | None = None
    ) -> None:
        """Make a tab. The palette finds the tab by its `keywords` too."""
        super().__init__(*children, id=id)
        self.title, self.keywords = title, keywords
        # While there is a reason, the tab is dimmed and cannot be opened.
        self.why_not: Message | None = None
        # It holds the focus in place of its first field, until the user goes in.
        self.is_passed_through = False
        self.last_focus: Widget | None = None

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if event.widget is not self:
            self.last_focus = event.widget

    @property
    def way_in(self) -> Widget | None:
        """Give the widget that had the focus last, or else the first that can have it."""
        last = self.last_focus
        return last if last and last.focusable and is_shown(last) else first_focusable(self)

    def allow_focus(self) -> bool:
        return self.is_passed_through or self.can_focus


def tab_labels(titles: Sequence[str], width: int, current: int) -> list[str]:
    """Label the tabs. Where room is short the keys are raised, and then far names go."""
    spaced = [f" {key} {title} " for key, title in enumerate(titles, 1)]
    if sum(map(cell_len, spaced)) <= width:
        return spaced
    names = [key + title for key, title in zip(_RAISED, titles, strict=False)]
    if sum(map(cell_len, names)) + len(names) == width:
        return [" " + name for name in names]
    farthest_first = sorted(range(len(names)), key=lambda at: (-abs(at - current), at))
    for place in farthest_first[:-1]:
        if sum(map(cell_len, names)) + len(names) + 1 <= width + _CUT:
            break
        names[place] = names[place][0]
    return fitted(names, width, current)


class TabStrip(Widget):
    DEFAULT_CSS = "TabStrip { height: 1; }"

    def __init__(self, tabs: "Tabs") -> None:
        super().__init__()
        self.tabs = tabs

    def _labels(self) -> list[str]:
        tabs = self.tabs.all
        titles = [shown(tab.title) for tab in tabs]
        return tab_labels(titles, self.size.width, tabs.index(self.tabs.current))

    def render(self) -> Text:
        styles = palette()
        line = Text(no_wrap=True)
        for tab, label in zip(self.tabs.all, self._labels(), strict=True):
            if tab is self.tabs.current:
                look = styles.cursor if tab.is_passed_through else styles.selection
                line.append(label, styles.heading + look)
            else:
                line.append(label, styles.dim + Style(strike=bool(tab.why_not)))
        return line + Text("─" * (self.size.width - line.cell_len), styles.border)

    def on_click(self, event: events.Click) -> None:
        edges = accumulate(map(cell_len, self._labels()))
        for tab, edge in zip(self.tabs.all, edges, strict=True):
            if event.x < edge:
                self.tabs.open(tab.id or "")
                break


class Tabs(Vertical):
    """Shows one Tab at a time. Its window gives it the keys [ and ], and 1 to 9."""

    ACTIONS: ClassVar[tuple[Action, ...]] = ()

    def __init__(
        self, *tabs: Tab, opened: Callable[[], object] | None = None, id: str | None = None
    ) -> None:
        """Hold some tabs.

        `opened` is called as the tab changes, so that it can be filled before it is drawn.
        """
        self.strip = TabStrip(self)
        super().__init__(self.strip, *tabs, id=id)
        self._opened = opened
        self.all = tabs
        self.current = tabs[0]
        for tab in tabs[1:]:
            tab.display = False

    def _tab(self, tab_id: str) -> Tab:
        return next(tab for tab in self.all if tab.id == tab_id)

    def open(self, tab_id: str, *, focus: bool = True, in_passing: bool = False) -> None:
        """Show a tab, and put the focus in it.

        A tab that is opened by its key is opened `in_passing`. The focus then returns to where it
        was, unless a field or a cell there would take the next tab's digit as its new value.
        """
        tab = self._tab(tab_id)
        if tab.why_not:
            tell(self, tab.why_not)
            return
        self.current.display = self.current.is_passed_through = False
        tab.display = True
        self.current = tab
        self.strip.refresh()
        if focus and is_shown(self):
            first = tab.way_in if in_passing else first_focusable(tab)
            tab.is_passed_through = bool(in_passing and first and first.check_consume_key("1", "1"))
            self.screen.set_focus(tab if tab.is_passed_through else first, scroll_visible=False)
        if self._opened:
            self._opened()

    def actions(self) -> Sequence[Action]:
        return (*self.ACTIONS, _GO_IN) if self.current.is_passed_through else self.ACTIONS

    def action_go_in(self) -> None:
        self.screen.set_focus(self.current.way_in, scroll_visible=False)

    def on_descendant_focus(self) -> None:
        if self.current.is_passed_through and self.screen.focused is not self.current:
            self.current.is_passed_through = False
            self.strip.refresh()

    def disable(self, tab_id: str, reason: Message | None) -> None:
        """Close a tab for a reason, or with None open it to the user again."""
        tab = self._tab(tab_id)
        tab.why_not = reason
        if reason and tab is self.current:
            self.step(1)
        self.strip.refresh()

    def step(self, step: int) -> None:
        usable = [tab for tab in self.all if tab is self.current or not tab.why_not]
        following = usable[(usable.index(self.current) + step) % len(usable)]
        self.open(following.id or "", in_passing=True)
