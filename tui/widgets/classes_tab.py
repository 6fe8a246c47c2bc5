"""The Class parameters tab: the cost of each kind of error, the priors, and the class."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.geometry import Size

from treewright.engine.messages import Message, SettingsError, TreewrightError
from treewright.engine.tree import settings as described
from treewright.engine.tree.setting_entries import check_cost, check_prior

from ..actions import Action
from ..language import _
from ..views.grid import Grid, Heading
from ..views.text import count, number, percent
from .cell_grid import CellGrid
from .class_parameters import ClassParameters
from .dialogs import choose
from .labels import Caption, Panel, joined
from .tabs import Tab

if TYPE_CHECKING:
    from .weighing import Weighing

PRIORS = {**described.PRIORS, "own": Message("Your own")}
PRIOR_COLUMN = 3
RESET_COSTS = Message("Set every cost back to 1")
RESCALE = Message("Rescale the priors to sum to 1")
MULTIPLY = Message("Priors and costs multiply. The weight says how much one row then counts.")


class _ClassGrid(CellGrid):
    DEFAULT_CSS = "_ClassGrid { height: auto; }"

    def __init__(self, tab: "ClassesTab", id: str) -> None:
        self.tab = tab
        super().__init__(id=id, widest=30)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        # The two grids share what the frames and their captions leave.
        room = max(3, (self.tab.size.height - 10) // 2)
        return min(self.grid.row_count + 1, room)


class CostGrid(_ClassGrid):
    def is_editable(self, row: int, column: int) -> bool:
        return column not in (0, row + 1)

    def why_fixed(self, row: int, column: int) -> TreewrightError:
        name = self.tab.class_names[row]
        return SettingsError("Predicting {name} rightly always costs 0.", name=name)

    def number_at(self, row: int, column: int) -> float:
        names = self.tab.class_names
        usual = float(self.is_editable(row, column))
        return self.tab.parameters.costs.get((names[row], names[column - 1]), usual)

    def store(self, row: int, column: int, value: float) -> None:
        actual, predicted = self.tab.class_names[row], self.tab.class_names[column - 1]
        check_cost(actual=actual, predicted=predicted, value=value)
        self.tab.parameters.costs[actual, predicted] = value
        self.tab.changed(None)

    def fill(self) -> None:
        names = self.tab.class_names
        columns = range(1, len(names) + 1)
        headings = [Heading(_("actual ↓  predicted →"))]
        headings += [Heading(name, _in_full) for name in names]
        self.show(
            Grid(
                headings,
                len(names),
                lambda row: [names[row], *(self.number_at(row, column) for column in columns)],
            )
        )


class PriorGrid(_ClassGrid):
    def is_editable(self, row: int, column: int) -> bool:
        return column == PRIOR_COLUMN

    def why_fixed(self, row: int, column: int) -> TreewrightError:
        return SettingsError("Only the priors can be edited here.")

    def number_at(self, row: int, column: int) -> float | None:
        prior = self.tab.priors[row]
        is_typed = prior == self.tab.parameters.priors.get(self.tab.class_names[row])
        return prior if prior is None or is_typed else float(f"{prior:.4g}")

    def store(self, row: int, column: int, value: float) -> None:
        check_prior(self.tab.class_names[row], value)
        self.tab.adopt_priors()
        self.tab.parameters.priors[self.tab.class_names[row]] = value
        self.tab.changed("own")


def _in_full(value: float) -> str:
    return f"{value:.12g}"


class ClassesTab(Tab):
    DEFAULT_CSS = """
    ClassesTab Panel { height: auto; }
    ClassesTab Caption { padding: 0 1; }
    """
    ACTIONS = (
        Action(
            "priors",
            Message("Choose the priors…"),
            "p",
            footer=Message("priors"),
            keywords=Message("balance imbalanced weights"),
        ),
        Action(
            "class",
            Message("Choose the class of interest…"),
            "c",
            footer=Message("class"),
            keywords=Message("event positive bad target rate"),
        ),
        Action(
            "rescale",
            RESCALE,
            "=",
            footer=Message("rescale"),
            why_not="why_not_rescale",
            keywords=Message("normalise normalize"),
        ),
        Action(
            "reset_costs",
            RESET_COSTS,
            "r",
            footer=Message("reset"),
            why_not="why_not_reset",
            keywords=Message("clear default loss"),
        ),
    )

    def __init__(self, changed: Callable[[str | None], None]) -> None:
        """Make the tab. `changed` is told which kind of priors is wanted, if another."""
        super().__init__(
            Message("Class parameters"),
            id="classes",
            keywords=Message("costs priors loss misclassification"),
        )
        self.changed = changed
        self.class_names: tuple[str, ...] = ()
        self.parameters = ClassParameters()
        self.priors: list[float | None] = []
        self.cost_grid, self.prior_grid = CostGrid(self, "costs"), PriorGrid(self, "priors")
        self.prior_panel = Panel(Message("Priors"), self.prior_grid)
        self.meaning, self.sum = Caption(classes="muted"), Caption()
        self.note = Caption(MULTIPLY, classes="muted")
        self._kind = "train"

    def compose(self) -> ComposeResult:
        yield Panel(Message("Cost of each error"), self.cost_grid, self.meaning)
        with self.prior_panel:
            yield self.sum
        yield self.note

    def on_resize(self) -> None:
        for grid in (self.cost_grid, self.prior_grid):
            grid.clear_cached_dimensions()
            grid.refresh(layout=True)

    def show(
        self,
        classes: tuple[str, ...],
        totals: list[float],
        parameters: ClassParameters,
        weighing: "Weighing",
        kind: str,
    ) -> None:
        if self.class_names != classes:
            self.cost_grid.cursor, self.cost_grid.column = 0, 2
        self.class_names, self.parameters = classes, parameters
        self.priors = weighing.priors
        self.cost_grid.fill()
        self.on_rows_moved()
        headings = [Heading(_("Class")), Heading(_("Rows"), count), Heading(_("Share"), percent)]
        headings += [Heading(_("Prior"), number), Heading(_("Weight"), number)]
        shares = [total / sum(totals) for total in totals]
        columns = self.class_names, totals, shares, self.priors, weighing.weights
        self.prior_grid.show(Grid.of_rows(headings, list(zip(*columns, strict=True))))
        self.prior_panel.retitle(Message("Priors: {kind}", kind=PRIORS[kind]))
        self._kind = kind
        total = Message("Sum of the priors: {total:.6g}", total=self._total)
        chosen = Message(
            "Class of interest: {name}", name=parameters.class_of_interest(classes, totals)
        )
        self.sum.show(weighing.problem or joined(total, chosen))
        self.sum.set_class(weighing.problem is not None, "warning")

    def on_rows_moved(self) -> None:
        """Put the cell in words, since a matrix is easily read the wrong way round."""
        row, column = self.cost_grid.cursor, self.cost_grid.column
        self.meaning.show(
            Message(
                "Predicting {predicted} for a row that is {actual} costs {value}.",
                actual=self.class_names[row],
                predicted=self.class_names[column - 1],
                value=_in_full(self.cost_grid.number_at(row, column)),
            )
        )

    def confirm(self) -> bool:
        """Take a number that is still being typed, and say whether all is well."""
        return self.cost_grid.action_confirm() and self.prior_grid.action_confirm()

    @property
    def _total(self) -> float:
        return sum(filter(None, self.priors))

    def adopt_priors(self) -> None:
        """Start the user's own priors from those on show."""
        for row, name in enumerate(self.class_names):
            shown = self.prior_grid.number_at(row, PRIOR_COLUMN)
            self.parameters.priors[name] = shown or 1 / len(self.class_names)

    def why_not_rescale(self) -> Message | None:
        is_off = self._total and abs(self._total - 1) > 1e-9
        return None if is_off else Message("The priors sum to 1 already.")

    def why_not_reset(self) -> Message | None:
        return None if self.parameters.costs else Message("Every cost is 1 already.")

    def action_priors(self) -> None:
        choose(self, Message("Priors"), list(PRIORS.items()), self.changed, current=self._kind)

    def action_class(self) -> None:
        def take(name: str | None) -> None:
            self.parameters.chosen = name
            self.changed(None)

        options: list[tuple[str | None, Message | str]] = [(None, Message("The rarest"))]
        options += [(name, name) for name in self.class_names]
        choose(self, Message("Class of interest"), options, take, current=self.parameters.chosen)

    def action_rescale(self) -> None:
        total, priors = self._total, self.parameters.priors
        priors.update({name: value / total for name, value in priors.items()})
        self.changed("own")

    def action_reset_costs(self) -> None:
        self.parameters.costs.clear()
        self.changed(None)
