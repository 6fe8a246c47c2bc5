"""Asking for the size of a random sample."""

from collections.abc import Callable

from textual.dom import DOMNode

from treewright.engine.checks import check_whole_number
from treewright.engine.memory import MOST_ROWS, TooLarge
from treewright.engine.messages import Message

from .dialogs import ask
from .fields import typed_number

ROWS = Message("Rows")
SAMPLE = Message("Random sample")
_HOW_MANY = Message("The number of rows to draw. Empty is all of them.")


def ask_for_rows(
    node: DOMNode, rows: int | None, then: Callable[[int | None], object], hint: Message = _HOW_MANY
) -> None:
    """Ask how many rows to take. None stands for all."""

    def typed(text: str) -> None:
        number = typed_number(text, ROWS) if text.strip() else None
        if number is not None:
            check_whole_number(ROWS, number, 1, MOST_ROWS)
        then(None if number is None else int(number))

    ask(node, SAMPLE, typed, value=str(rows or ""), hint=hint)


def offer_sample(node: DOMNode, error: Exception, then: Callable[[int | None], object]) -> None:
    """Offer a sample that fits, if the error is that a table does not."""
    if isinstance(error, TooLarge):
        hint = Message("The table does not fit in memory. Press enter to draw this many rows.")
        ask_for_rows(node, error.rows_that_fit, then, hint)
