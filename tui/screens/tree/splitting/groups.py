"""The split dialog for categories."""

from itertools import accumulate, pairwise

from textual.app import ComposeResult

from treewright.engine.messages import Message
from treewright.engine.tree.bands.chain import Bands
from treewright.engine.tree.nodes.splits import Categories
from treewright.engine.tree.study import CategoryFigures

from ....actions import Action
from ....views.categories import categories_grid, category_order
from ....views.grid import Grid
from ....widgets.rows import LEFT, RIGHT, Rows
from .dialog import SplitDialog, in_turn
from .subject import Subject

_SEND = Message("Send to that group")


class GroupDialog(SplitDialog):
    ACTIONS = (
        *SplitDialog.ACTIONS,
        Action("shift", LEFT, "left h", args=(-1,)),
        Action("shift", RIGHT, "right l", args=(1,)),
        Action("cycle", RIGHT, "space"),
        *(Action("send", _SEND, str(group + 1), args=(group,)) for group in range(9)),
        Action("divide", Message("Divide the list in two here"), "d"),
        Action("cut", Message("End a group here, or no longer"), "c"),
    )

    def __init__(
        self, subject: Subject, figures: tuple[CategoryFigures, CategoryFigures | None]
    ) -> None:
        hint = Message("← → 1-9 move · d divide here · c end a group · b blanks · enter split")
        super().__init__(subject, hint)
        self._by_category, categories = figures, self.variable.categories
        condition = subject.best.split and subject.best.split.condition
        left = set(condition.left if isinstance(condition, Categories) else ())
        # The number of each category's group, from 0. Left is 0, and right is 1.
        self.group_of = {name: int(name not in left) for name in categories}
        if self.present:
            self.group_of = self._numbered(self.present)
        self.codes = list(range(len(categories)))
        if not self.variable.has_order:
            is_left = [not self.group_of[name] for name in categories]
            self.codes = category_order(figures[0], self.state.view.look.label, is_left)
        self.names = [categories[code] for code in self.codes]
        self.rows = Rows(self._grid(), widest=22)

    def _grid(self) -> Grid:
        class_name, label = self.state.class_name, self.state.view.look.label
        figures = self._by_category
        return categories_grid(self.variable, self.codes, figures, class_name, label, self.group_of)

    def _numbered(self, bands: Bands) -> dict[str, int]:
        """Number the groups. A category in none goes with the largest."""
        numbers = {name: number for number, group in enumerate(bands.groups) for name in group}
        rows = dict(zip(self.variable.categories, self._by_category[0].rows.tolist(), strict=False))
        sizes = [sum(rows[name] for name in group) for group in bands.groups]
        largest = sizes.index(max(sizes))
        return {name: numbers.get(name, largest) for name in self.variable.categories}

    def controls(self) -> ComposeResult:
        yield self.rows

    @property
    def _last_group(self) -> int:
        return max(*self.group_of.values(), 1)

    def bands(self) -> Bands:
        groups: list[list[str]] = [[] for _ in range(self._last_group + 1)]
        for name, group in self.group_of.items():
            groups[group].append(name)
        # An empty side may still take the blanks, but an empty one of several groups is left out.
        kept = groups if len(groups) == 2 and self.blanks != "own" else filter(None, groups)
        return Bands(self.variable.name, groups=tuple(map(tuple, kept)))

    def take(self, bands: Bands) -> None:
        self.group_of = self._numbered(bands)
        if not self.variable.has_order and self.group_of[self.names[0]]:
            # The groups are numbered down the list, whichever way its rates run.
            last = self._last_group
            self.group_of = {name: last - group for name, group in self.group_of.items()}
        self.rows.show(self._grid())

    def current_band(self) -> int:
        return sorted(set(self.group_of.values())).index(self.group_of[self._here])

    @property
    def _here(self) -> str:
        return self.names[self.rows.cursor]

    def _moved(self, group_of: dict[str, int], cursor: int | None = None) -> None:
        self.group_of |= group_of
        self.rows.show(self._grid(), cursor)
        self.try_out()

    @in_turn
    def action_shift(self, way: int) -> None:
        self._moved({self._here: min(max(self.group_of[self._here] + way, 0), self._last_group)})

    @in_turn
    def action_cycle(self) -> None:
        self._moved({self._here: (self.group_of[self._here] + 1) % (self._last_group + 1)})

    @in_turn
    def action_send(self, group: int) -> None:
        """Send the category to a group and go on to the next, so that one digit does for each."""
        self._moved({self._here: group}, self.rows.cursor + 1)

    @in_turn
    def action_divide(self) -> None:
        self._moved({name: int(row > self.rows.cursor) for row, name in enumerate(self.names)})

    @in_turn
    def action_cut(self) -> None:
        """Make the groups runs of the list, and add or take away an end below the cursor."""
        ends = [self.group_of[one] != self.group_of[other] for one, other in pairwise(self.names)]
        if self.rows.cursor < len(ends):
            ends[self.rows.cursor] ^= True
        self._moved(dict(zip(self.names, accumulate(ends, initial=0), strict=True)))

    def on_rows_moved(self) -> None:
        self.children_view.table.move_to(self.current_band())

    def on_rows_activated(self) -> None:
        self.action_cycle()
