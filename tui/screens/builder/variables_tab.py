"""The Variables tab: which columns are used, of what kind, and which is the target."""

from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from rich.style import Style
from textual.app import ComposeResult

from treewright.engine.data.choices import Choices
from treewright.engine.messages import Message, SettingsError

from ...actions import Action
from ...language import _, say, verbatim
from ...themes import palette
from ...views.grid import Grid, Heading
from ...views.text import count
from ...views.variables import ROLES, kind_of
from ...widgets.dialogs import ask
from ...widgets.grid_view import GridView
from ...widgets.labels import Caption
from ...widgets.tabs import Tab
from .roles import RoleEdits

if TYPE_CHECKING:
    from treewright.engine.data.summary import VariableSummary

    from .prepare_tab import PrepareTab

Edit = Callable[[], Choices]
VARIABLES = Message("Variables")
_ROLES = {**ROLES, "predictor": verbatim("[✓]"), "unused": verbatim("[ ]")}
_ON_TRIAL = Message("Left out if its many categories say little. Space twice insists on it.")
_ARROWS = {None: "", "up": " ↑", "down": " ↓"}
_NEXT_WAY = {None: "up", "up": "down"}
_WAYS = {
    "up": Message("Monotone: as it rises, the rate of the class or the mean never falls."),
    "down": Message("Monotone: as it rises, the rate of the class or the mean never rises."),
}


def sparkline(counts: Sequence[float]) -> str:
    top = max(counts, default=0)
    return "".join("▁▂▃▄▅▆▇"[round(6 * count / top)] if count else " " for count in counts)


def _can_be_monotone(variable: "VariableSummary") -> bool:
    return variable.role == "predictor" and variable.variable.has_order


class VariablesTab(Tab):
    DEFAULT_CSS = "VariablesTab Caption { height: 2; padding: 0 1; }"
    ACTIONS = (
        Action(
            "use",
            Message("Use, or leave out"),
            "space",
            footer=Message("use"),
            keywords=Message("drop exclude ignore include column"),
        ),
        Action(
            "target",
            Message("Make it the target"),
            "t",
            footer=Message("target"),
            keywords=Message("outcome label dependent response"),
        ),
        Action(
            "kind",
            Message("Switch numeric and categorical"),
            "c",
            footer=Message("kind"),
            keywords=Message("type convert"),
        ),
        Action(
            "weights",
            Message("Make it the weights, or no longer"),
            "g",
            keywords=Message("frequency case"),
        ),
        Action(
            "monotone",
            Message("Monotone: up, down or neither"),
            "u",
            footer=Message("monotone"),
            minor=True,
            keywords=Message("constraint increasing decreasing direction"),
        ),
        Action(
            "order",
            Message("Order the categories…"),
            "o",
            footer=Message("order"),
            keywords=Message("ordinal ordered rank levels scale"),
        ),
        Action(
            "blanks",
            Message("Name what means blank in this column…"),
            "e",
            footer=Message("blanks"),
            minor=True,
            keywords=Message("missing code empty na"),
        ),
        Action(
            "filter",
            Message("Select by name…"),
            "f",
            footer=Message("filter"),
            keywords=Message("search filter columns"),
        ),
    )

    def __init__(
        self,
        change: Callable[[Edit], None],
        monotone: dict[str, str],
        changed: Callable[[], object],
        prepare: "PrepareTab",
    ) -> None:
        """Make the tab. `change` runs an edit once the earlier ones have taken effect.

        `monotone` is edited in place, and `changed` is called after that. `prepare` has the dialogs
        for orders and blanks.
        """
        super().__init__(VARIABLES, id="variables", keywords=Message("columns features predictors"))
        self.change, self.monotone, self.changed = change, monotone, changed
        self.prepare = prepare
        self.roles = RoleEdits()
        self.listed: list[VariableSummary] = []
        self.pattern = ""
        self.table = GridView(row_style=self._row_style, widest=32, file_name="variables.csv")
        self.note = Caption(classes="muted")

    def compose(self) -> ComposeResult:
        yield from (self.table, self.note)

    def show(self, variables: Sequence["VariableSummary"], choices: Choices) -> None:
        self.roles.follow(variables, choices)
        self.relabel()

    def relabel(self) -> None:
        self.listed = self._matching(self.pattern)
        headings = [Heading(_("Use")), Heading(_("Variable")), Heading(_("Kind"))]
        headings += [Heading(_("Blanks"), count), Heading(_("Distinct"), count)]
        listed, ways = self.listed, dict(self.constraints())
        grid = Grid(
            [*headings, Heading(_("Histogram"))], len(listed), lambda i: _row(listed[i], ways)
        )
        self.table.show(grid)
        self.on_rows_moved()

    def _matching(self, pattern: str) -> list["VariableSummary"]:
        folded = pattern.casefold()
        return [
            variable
            for name, variable in self.roles.variables.items()
            if folded in name.casefold() or fnmatchcase(name.casefold(), folded)
        ]

    def _row_style(self, row: int) -> Style | None:
        styles = palette()
        looks = {"unused": styles.dim, "target": styles.heading + styles.good}
        return looks.get(self.listed[row].role)

    def on_rows_moved(self) -> None:
        notes = []
        if self.listed and (variable := self.listed[self.table.cursor]).reason:
            notes.append(Message("{title}: {text}", title=variable.name, text=variable.reason))
        if self.listed and variable.is_on_trial:
            notes.append(_ON_TRIAL)
        if self.listed and (way := dict(self.constraints()).get(variable.name)):
            notes.append(_WAYS[way])
        notes += _preparation(variable) if self.listed else []
        if self.pattern:
            notes.append(Message("Only names like {text}. Escape shows all.", text=self.pattern))
        self.note.show(*notes or [Message("Shift and the arrows select several rows.")])

    def action_filter(self) -> None:
        hint = Message("A part of the name, or a pattern such as price_*")
        ask(self, Message("Select by name…"), self.set_filter, value=self.pattern, hint=hint)

    def set_filter(self, pattern: str) -> None:
        if not self._matching(pattern):
            raise SettingsError("Nothing matches {text}.", text=pattern)
        self.pattern = pattern
        self.relabel()
        self.table.go(0)
        if pattern:
            self.table.action_select_all()

    def _edit(
        self, edit: Callable[[list["VariableSummary"]], Choices], rows: Sequence[int]
    ) -> None:
        if names := [self.listed[row].name for row in rows if self.listed]:
            self.change(lambda: edit([self.roles.variables[name] for name in names]))

    def action_use(self) -> None:
        self._edit(self.roles.toggled, self.table.selected)

    def on_rows_activated(self) -> None:
        self.action_use()

    def action_kind(self) -> None:
        self._edit(self.roles.retyped, self.table.selected)

    def constraints(self) -> tuple[tuple[str, str], ...]:
        """List the monotone constraints of the variables that can have one as things stand."""
        return tuple(
            (name, way)
            for name, way in self.monotone.items()
            if name in self.roles.variables and _can_be_monotone(self.roles.variables[name])
        )

    def action_monotone(self) -> None:
        selected = (self.listed[row] for row in self.table.selected if self.listed)
        if not (names := [variable.name for variable in selected if _can_be_monotone(variable)]):
            raise SettingsError("Only a predictor whose values have an order can be monotone.")
        target = self.roles.target
        way = _NEXT_WAY.get(self.monotone.get(names[0]))
        if target.kind == "categorical" and target.distinct > 2 and names[0] not in self.monotone:
            raise SettingsError("Monotone needs two classes or a numeric target.")
        for name in names:
            self.monotone.pop(name, None)
        self.monotone.update(dict.fromkeys(names, way) if way else {})
        self.relabel()
        self.changed()

    def retype(self, name: str) -> None:
        self.change(lambda: self.roles.retyped([self.roles.variables[name]]))

    def action_order(self) -> None:
        if self.listed:
            self.prepare.edit_order(self.listed[self.table.cursor].name)

    def action_blanks(self) -> None:
        if self.listed:
            self.prepare.edit_blanks(self.listed[self.table.cursor].name)

    def action_target(self) -> None:
        self._edit(lambda chosen: self.roles.with_target(chosen[0].name), [self.table.cursor])

    def action_weights(self) -> None:
        def toggled(chosen: list["VariableSummary"]) -> Choices:
            return self.roles.with_weights(None if chosen[0].role == "weights" else chosen[0].name)

        self._edit(toggled, [self.table.cursor])


def _preparation(listed: "VariableSummary") -> list[Message]:
    """Say how a variable is derived, or how its categories are ordered."""
    variable, names = listed.variable, listed.variable.categories
    if variable.is_ordered:
        shown = names if len(names) <= 12 else (*names[:6], "…", *names[-3:])
        return [verbatim(" < ".join(shown))]
    return [verbatim(f"{variable.name} = {variable.formula.text}")] if variable.formula else []


def _row(variable: "VariableSummary", ways: dict[str, str]) -> list[object]:
    return [
        "[?]" if variable.is_on_trial else say(_ROLES[variable.role]),
        variable.name,
        say(kind_of(variable.variable)) + _ARROWS[ways.get(variable.name)],
        variable.missing or None,
        variable.distinct,
        sparkline(variable.histogram),
    ]
