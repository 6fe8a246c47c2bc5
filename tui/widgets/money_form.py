"""The fields for measures and profit, which the Builder and the Tree window share."""

from collections.abc import Sequence
from typing import Any

from textual.app import ComposeResult

from treewright.engine.data.choices import quoted, split_line
from treewright.engine.messages import Message, SettingsError
from treewright.engine.tree.setting_entries import ALL_CLASSES
from treewright.engine.tree.setting_kinds import Amount
from treewright.engine.tree.settings import DESCRIPTIONS, Settings

from ..language import verbatim
from ..views.text import shorten
from .fields import ChoiceField, Field, Form, NumberField, TextField, typed_number

# So many classes get a field of their own. The rest share one.
MOST_CLASSES = 6
_WAYS = [("simple", Message("A hit's worth, less a cost")), ("classes", Message("For each class"))]
_EARNS = Message("What acting on such a row earns: a number, a column, or minus a column.")


class MoneyForm(Form):
    """Takes the profit and the measures. At first it asks only for a worth and a cost."""

    def __init__(self, most_classes: int = MOST_CLASSES + 1, *, asks_hit: bool = False) -> None:
        """Make the form.

        A form that will never be fitted to more classes needs fewer fields, and opens sooner.
        With `asks_hit`, the user may also choose which class is a hit.
        """
        super().__init__()
        self._asks_hit = asks_hit
        self.hit = ChoiceField(
            Message("A hit is"), [], help=Message("The class that you want to find and act on.")
        )
        self.worth = NumberField(
            Message("A hit is worth"),
            help=Message("On average. If an offer saves 30% of them, worth 200 each, it is 60."),
        )
        self.cost = NumberField(
            Message("An action costs"), help=Message("What each row that you act on costs you.")
        )
        self.earnings = [
            TextField(verbatim(""), help=_EARNS)
            for _ in range(min(max(most_classes, 1), MOST_CLASSES + 1))
        ]
        self.spend = TextField(DESCRIPTIONS["spend"].label, help=DESCRIPTIONS["spend"].help)
        self.way = ChoiceField(
            Message("Profit as"),
            _WAYS,
            help=Message("For each class, the amount may also be a column, such as a margin."),
        )
        self.measures = TextField(DESCRIPTIONS["measure"].label)
        # The target's classes, and the class of each field of earnings.
        self._class_names: Sequence[str] = ()
        self._shown: list[str] = []
        # What was typed for each class. It outlasts a change of target.
        self._earned: dict[str, str] = {}
        self._fitted_to: object = None
        self.set_task((), 0, ())

    def compose(self) -> ComposeResult:
        yield from (self.hit, self.worth, self.cost)
        yield from (*self.earnings, self.spend, self.way, self.measures)

    @property
    def _hit(self) -> str:
        return self.hit.value or ""

    @property
    def is_simple(self) -> bool:
        return bool(self._class_names) and self.way.value == "simple"

    def set_task(self, classes: Sequence[str], hit: int, numbers: Sequence[str]) -> None:
        """Fit the form to a target's classes, and name the columns that can be measures."""
        if self._fitted_to == (task := (classes, hit, numbers)):
            return
        self._fitted_to, self._class_names = task, classes
        self.hit.set_options([(name, name) for name in classes], classes[hit] if classes else None)
        self.measures.help = Message(
            "Columns to total in every node, with commas between: {names}",
            names=shorten(", ".join(numbers[:20]), 60) or "–",
        )
        self._show_classes()

    def _show_classes(self) -> None:
        self._retitle(self.worth, Message("A hit ({name}) is worth", name=shorten(self._hit, 10)))
        classes = self._class_names
        if len(classes) > MOST_CLASSES:
            typed = (name for name in classes if self._earned.get(name))
            classes = list(dict.fromkeys([self._hit, *typed, *classes]))[:MOST_CLASSES]
        has_rest = len(classes) < len(self._class_names) or not classes
        self._shown = [*classes, *[ALL_CLASSES] * has_rest]
        rest = Message("Any other row earns") if classes else Message("A row earns")
        for at, (field, name) in enumerate(zip(self.earnings, self._shown, strict=False)):
            own = Message("{name} earns", name=shorten(name, 16))
            self._retitle(field, own if at < len(classes) else rest)
            field.value = self._earned.get(name, "")
        self._show_what_applies()
        self.relabel()

    @staticmethod
    def _retitle(field: Field, label: Message) -> None:
        field.label = label
        field.caption.show(label)

    def _show_what_applies(self) -> None:
        self.hit.display = self.is_simple and self._asks_hit
        self.worth.display = self.cost.display = self.is_simple
        self.spend.display, self.way.display = not self.is_simple, bool(self._class_names)
        for at, field in enumerate(self.earnings):
            field.display = not self.is_simple and at < len(self._shown)

    def on_field_changed(self, event: Field.Changed) -> None:
        for field, name in zip(self.earnings, self._shown, strict=False):
            self._earned[name] = field.value
        if event.field is self.hit:
            self._show_classes()
        self._show_what_applies()

    def load(self, settings: Settings, earned: dict[str, str]) -> None:
        """Show some settings. `earned` has their profit by class, as the target spells them."""
        self.measures.value, self.spend.value = (
            ", ".join(map(quoted, settings.measure)),
            settings.spend or "",
        )
        other = earned.get(ALL_CLASSES, "")
        self._earned = earned
        if len(self._class_names) <= MOST_CLASSES and self._class_names:
            self._earned = {name: earned.get(name, other) for name in self._class_names}
        amounts = {name: Amount.of(earned.get(name, other) or "0") for name in self._class_names}
        hit = amounts.pop(self._hit, Amount(0))
        miss = next(iter(amounts.values()), Amount(0))
        is_simple = (
            set(amounts.values()) == {miss}
            and not (hit.column or miss.column)
            and hit.factor >= miss.factor <= 0
            and (settings.spend is None or Amount.of(settings.spend) == Amount(-miss.factor))
        )
        self.way.value = "simple" if is_simple else "classes"
        is_given = is_simple and bool(earned)
        self.worth.value = f"{hit.factor - miss.factor:.12g}" if is_given else ""
        self.cost.value = f"{0 - miss.factor:.12g}" if is_given else ""
        self._show_classes()

    def keywords(self) -> dict[str, Any]:
        """Give the fields as keywords of Settings. A field that is wrong raises."""
        profit, spend = self._simple_profit() if self.is_simple else self._profit_by_class()
        measure = split_line(self.measures.value)
        return {"measure": measure, "profit": tuple(profit.items()), "spend": spend}

    def _simple_profit(self) -> tuple[dict[str, str], str | None]:
        worth, cost = self.worth.number(), self.cost.number()
        if worth is None and cost is None:
            return {}, None
        if worth is None or cost is None or cost < 0:
            raise SettingsError(
                "Give both what a hit is worth and what an action costs, which is 0 or more."
            )
        others = [name for name in self._class_names if name != self._hit]
        misses = dict.fromkeys(
            others if len(others) < MOST_CLASSES else [ALL_CLASSES], f"{0 - cost:.12g}"
        )
        return {self._hit: f"{worth - cost:.12g}", **misses}, f"{cost:.12g}" if cost else None

    def _profit_by_class(self) -> tuple[dict[str, str], str | None]:
        names = [*self._class_names, *[ALL_CLASSES] * (ALL_CLASSES in self._shown)]
        profit = {name: text for name in names if (text := _amount(self._earned.get(name, "")))}
        return profit, (profit and _amount(self.spend.value)) or None

    def typed(self) -> dict[str, Any]:
        """Give what the fields hold, right or wrong, in a form that JSON can keep."""
        fields = {name: getattr(self, name).value for name in _KEPT}
        return fields | {"earned": {name: text for name, text in self._earned.items() if text}}

    def retype(self, values: dict[str, Any]) -> None:
        for name in _KEPT:
            getattr(self, name).value = values[name]
        self._earned = dict(values["earned"])
        self._show_classes()


_KEPT = "worth", "cost", "spend", "way", "measures"


def _amount(text: str) -> str:
    """Write a typed number as the engine reads it. Anything else is a column's name."""
    try:
        return f"{typed_number(text, ''):.15g}"
    except SettingsError:
        return text.strip()
