"""Putting a column's categories in order."""

from collections.abc import Callable, Mapping
from typing import Literal

from textual.app import ComposeResult

from treewright.engine.messages import Message

from ...actions import Action
from ...language import _
from ...views.grid import Grid, Heading
from ...views.text import count
from ...widgets.dialogs import LETTER_STEPS, ListDialog
from ...widgets.labels import Caption

Order = list[str] | Literal["own", "none"]


class OrderDialog(ListDialog):
    ACTIONS = (
        *ListDialog.ACTIONS,
        *LETTER_STEPS,
        Action("move", Message("Move it up"), "shift+up K -", args=(-1,)),
        Action("move", Message("Move it down"), "shift+down J +", args=(1,)),
        Action("reverse", Message("Reverse the order"), "r"),
        Action(
            "settle", Message("Take the order of the source, or of the names"), "n", args=("own",)
        ),
        Action("settle", Message("Leave the categories unordered"), "x", args=("none",)),
    )

    def __init__(
        self, name: str, rows: Mapping[str, int], is_ordered: bool, then: Callable[[Order], object]
    ) -> None:
        """Make the dialog. `rows` counts the rows of each category, in their first order."""
        hint = Message(
            "Shift and an arrow, or + and -, move a category. r reverses, n takes the natural "
            "order, and x none. Enter accepts."
        )
        super().__init__(Message("Order of {name}", name=name), hint, stretch=1)
        self._counts, self.order, self._then = rows, list(rows), then
        self._is_ordered = is_ordered
        self.rows.spared = 8
        self._show(0)

    def body(self) -> ComposeResult:
        yield Caption(Message("From the lowest to the highest, with the rows of each:"))
        yield self.rows

    def _show(self, cursor: int) -> None:
        headings = [Heading("", count), Heading(_("Category")), Heading(_("Rows"), count)]
        order = list(self.order)
        grid = Grid(headings, len(order), lambda at: [at + 1, order[at], self._counts[order[at]]])
        self.rows.show(grid, cursor)

    def action_move(self, step: int) -> None:
        if 0 <= (place := self.rows.cursor + step) < len(self.order):
            self.order.insert(place, self.order.pop(self.rows.cursor))
            self._show(place)

    def action_reverse(self) -> None:
        self.order.reverse()
        self._show(self.rows.cursor)

    def action_settle(self, order: Order) -> None:
        self.answer(self._then, order)

    def accept(self, row: int) -> None:
        if self._is_ordered and self.order == list(self._counts):
            self.action_close()
        else:
            self.answer(self._then, self.order)
