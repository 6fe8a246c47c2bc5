"""A table with a column of bars."""

from typing import Any

from rich.style import Style

from ..themes import palette
from .grid_view import GridView


class BarTable(GridView):
    """Shows a table in which the column numbered `bars`, by default the last, holds bars."""

    def __init__(self, *, bars: int = -1, **options: Any) -> None:
        self._bars = bars
        super().__init__(**options)

    def _cell_style(self, row: int, column: int) -> Style | None:
        if column != self._bars % len(self.grid.headings):
            return None
        # In the cursor's colours, a bar would look like its own complement.
        return palette().accent + Style(bgcolor=self._base_style.bgcolor, reverse=False)
