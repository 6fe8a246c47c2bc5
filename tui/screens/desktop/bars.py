"""The menu bar and the footer, which follow the window in front and its actions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.geometry import Offset
from textual.screen import Screen
from textual.timer import Timer

from treewright.engine.messages import Message

from ...actions import Action, ActiveActions, BoundAction, Part
from ...themes import palette
from ...views.text import literal, shorten
from ...widgets.bars import Bar, Piece, key_piece, progress_piece
from ...widgets.labels import fitted, shown
from ...widgets.window import Window
from .menus import Menu, menus_of
from .stack import WindowStack
from .windows_menu import ESCAPE, LIST_WINDOWS

# The pieces on the left of a bar, and those on its right.
Sides = tuple[list[Piece], list[Piece]]


class Bars(Part):
    ACTIONS = (
        Action(
            "menu", Message("Open the menus"), "m f10 ctrl+g", footer=Message("menu"), movement=True
        ),
    )

    def __init__(self, screen: Screen[None], stack: WindowStack[Window]) -> None:
        self._screen, self._stack = screen, stack
        self.menu_bar, self.footer = Bar(), Bar()
        self._is_due = False
        # It moves the progress bar while the window in front has a job.
        self._ticker: Timer | None = None
        self._tick = 0

    def show_opening(self, name: str) -> None:
        """Fill the bars while there is no window yet."""
        self.menu_bar.show([(Text(" Treewright"), None)], [])
        self.footer.show([(Text(" " + shown(Message("Opening {path}", path=name))), None)], [])

    def refresh(self) -> None:
        """Show the bars anew soon, and only once however often this is called before then."""
        if not self._is_due:
            self._is_due = self._screen.call_later(self._show)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Show the bars only at the end, since one key asks for them at each of its steps."""
        self._is_due = True
        yield
        self._show()

    def _advance(self) -> None:
        self._tick += 1
        self.refresh()

    def _show(self) -> None:
        self._is_due, window = False, self._stack.front
        if window is None or not self._screen.is_attached:
            return
        active, width = ActiveActions(self._screen), self._screen.app.size.width
        self.menu_bar.show(*self._menu_bar_pieces(window, active, width))
        self.footer.show(*self._footer_pieces(window, active, width))
        self._ticker = self._ticker or self._screen.set_interval(0.1, self._advance, pause=True)
        if window.awaited_jobs:
            self._ticker.resume()
        else:
            self._ticker.pause()

    def _menu_bar_pieces(self, window: Window, active: ActiveActions, width: int) -> Sides:
        windows = self._stack.windows
        busy = "… " * any(other.awaited_jobs for other in windows if other is not window)
        place = f" {busy}{windows.index(window) + 1}/{len(windows)} "
        title, menus = shown(window.title), [shown(name) for name in menus_of(active.all)]
        # The menus move closer together to make room for the title, but keep their letters.
        closest = min(sum(map(cell_len, menus)) + len(menus), width)
        labels = fitted(menus, max(width - cell_len(title + place) - 2, closest))
        names: list[Piece] = [
            (Text(label), partial(self.action_menu, index)) for index, label in enumerate(labels)
        ]
        room = width - sum(map(cell_len, [*labels, place])) - 2
        if cell_len(title) > room and isinstance(window.subject, str):
            title = literal(window.subject)
        title = shorten(title, room) if room > 5 else ""
        text = Text.assemble((title, palette().heading), (place, palette().dim))
        return names, [(text, active.find(LIST_WINDOWS).perform)] if room >= -2 else []

    def _footer_pieces(self, window: Window, active: ActiveActions, width: int) -> Sides:
        # A job that ends at once should not make the footer flicker.
        if job := next((job for job in window.awaited_jobs if job.is_slow), None):
            cancel = key_piece(active.find(ESCAPE), Message("cancel"))
            return [progress_piece(job, width - cancel[0].cell_len, self._tick)], [cancel]
        own: list[Piece] = []
        general: list[Piece] = []
        for bound in sorted(active.all, key=lambda bound: bound.action.minor):
            # The word of a switch offers to turn it on, so it goes once the switch is on.
            word = None if bound.action.footer and bound.checked else bound.action.footer
            if word and not bound.why_not and (key := active.working_key(bound)):
                piece = key_piece(replace(bound, action=replace(bound.action, keys=key)), word)
                (general if bound.node is self._screen else own).append(piece)
        # Help and the menus lead to everything else, so they never give way.
        return own + general[:-2], general[-2:]

    def action_menu(self, index: int = 0) -> None:
        menus = [
            (name, entries, Offset(self.menu_bar.offset_of(place), 1))
            for place, (name, entries) in enumerate(
                menus_of(ActiveActions(self._screen).all).items()
            )
        ]
        self._screen.app.push_screen(Menu(menus, index, self._clicked_beside_menu))

    def _clicked_beside_menu(self, event: events.Click) -> None:
        if event.screen_y == 0:
            self.menu_bar.on_click(event)

    def open_context_menu(self, window: Window, at: Offset) -> None:
        """List the actions of the panel under the pointer, and then the window's menus."""
        screen = self._screen
        available = [bound for bound in ActiveActions(screen).all if not bound.action.movement]
        own = [bound for bound in available if bound.node is not screen]
        entries = [b for b in own if b.heard_at not in (None, window) and not b.action.menu]
        for name in menus_of(own or available):
            arguments = name, menus_of(available)[name], at
            submenu = Action("submenu", Message("{text} ▸", text=name), args=arguments)
            entries.append(BoundAction(submenu, screen, self, screen))
        self.action_submenu(window.title, entries, at)

    def action_submenu(self, name: Message, entries: Sequence[BoundAction], at: Offset) -> None:
        self._screen.app.push_screen(Menu([(name, entries, at)]))
