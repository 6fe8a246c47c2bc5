"""The form of the Associations window: the data, and what to look for."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, TypeVar

from textual.app import ComposeResult

from treewright.engine.associations.settings import (
    DEFAULT_SUPPORT,
    OF_LAYOUT,
    BasketSettings,
    ItemsetSettings,
    RuleSettings,
)
from treewright.engine.data.choices import quoted, split_line
from treewright.engine.messages import Message, SettingsError

from ...widgets.fields import Button, ChoiceField, Field, FileField, Form, NumberField, TextField

Made = TypeVar("Made")

FIND = Message("Find the rules")
_ITEMS = Message("Items parted by commas. * stands for any text, and a|b for either.")
_COLUMNS = Message("Columns parted by commas. * stands for any text.")
# The fields that choose one column of the table.
_COLUMN_FIELDS = ("basket", "item")
# The choice that drops the chance variants of simpler rules too. By lift, those would come first.
_BY_CHANCE = "chance"


def _data_fields() -> list[Field]:
    layouts = [
        ("baskets", Message("basket a line")),
        ("long", Message("item a row")),
        ("table", Message("table")),
        ("list", Message("list in a cell")),
        ("quantities", Message("quantities")),
    ]
    return [
        FileField(Message("Data"), id="file", help=Message("Enter chooses the file.")),
        ChoiceField(
            Message("Layout"),
            layouts,
            id="layout",
            help=Message("How the data holds its baskets. In a table, an item is column=value."),
        ),
        ChoiceField(Message("Basket column"), [], id="basket"),
        ChoiceField(Message("Item column"), [], id="item"),
        NumberField(
            Message("Ranges"),
            str(BasketSettings.bins),
            id="bins",
            help=Message("A numeric column is cut into this many ranges of about equal size."),
        ),
        TextField(Message("Ignore"), id="ignore", help=_COLUMNS),
        TextField(
            Message("Categorical"),
            id="categorical",
            help=Message("Columns of numbers, or of yes and no, that get an item for every value."),
        ),
    ]


def _mining_fields() -> list[Field]:
    kinds = [
        ("frequent", Message("all frequent")),
        ("closed", Message("closed")),
        ("maximal", Message("maximal")),
    ]
    return [
        NumberField(
            Message("Minimum support"),
            f"{DEFAULT_SUPPORT:.0%}",
            id="min_support",
            help=Message("The share of the baskets that hold all of a rule's items: 0.01 or 1%."),
        ),
        NumberField(
            Message("Minimum count"),
            id="min_count",
            help=Message("The minimum support as a number of baskets. Give one of the two."),
        ),
        NumberField(
            Message("Minimum confidence"),
            f"{RuleSettings.min_confidence:.0%}",
            id="min_confidence",
            help=Message("The share of the baskets with the if side that have the then side too."),
        ),
        NumberField(
            Message("Minimum lift"),
            id="min_lift",
            help=Message("How many times as often as by chance the two sides come together."),
        ),
        NumberField(
            Message("Maximum length"),
            id="max_length",
            help=Message("The most items in an itemset or a rule. Empty is any number."),
        ),
        NumberField(
            Message("Items after then"),
            "1",
            id="max_consequent",
            help=Message("The most items on the then side. Empty is any number."),
        ),
        ChoiceField(
            Message("Itemsets"),
            kinds,
            id="kind",
            help=Message("Closed: no larger one is as frequent. Maximal: none is frequent."),
        ),
        ChoiceField(
            Message("Redundant rules"),
            [
                (False, Message("keep")),
                (True, Message("drop")),
                (_BY_CHANCE, Message("drop chance too")),
            ],
            _BY_CHANCE,
            id="drop_redundant",
            help=Message("Drop a rule if a simpler one is as confident, or behind only by chance."),
        ),
        TextField(Message("If has"), id="if_has", help=_ITEMS),
        TextField(Message("If lacks"), id="if_lacks", help=_ITEMS),
        TextField(Message("Then has"), id="then_has", help=_ITEMS),
        TextField(Message("Then lacks"), id="then_lacks", help=_ITEMS),
        TextField(Message("Leave out"), id="without", help=_ITEMS),
    ]


class SettingsForm(Form):
    """Holds the settings of the search. Each field's id is the name of its setting."""

    def __init__(self, find: Callable[[], object]) -> None:
        super().__init__()
        self.fields: dict[str, Any] = {
            str(field.id): field for field in (*_data_fields(), *_mining_fields())
        }
        self._find = find
        self.show_layout_fields()

    def compose(self) -> ComposeResult:
        yield from self.fields.values()
        yield Button(FIND, self._find, "r")

    def show_layout_fields(self) -> None:
        own = OF_LAYOUT.get(self.fields["layout"].value, ())
        for name in chain.from_iterable(OF_LAYOUT.values()):
            self.fields[name].display = name in own

    def show_layout(self, settings: BasketSettings, columns: Sequence[str]) -> None:
        self.fields["layout"].value = settings.layout
        for name in _COLUMN_FIELDS:
            options: list[tuple[str | None, Message | str]] = []
            if name in OF_LAYOUT.get(settings.layout or "", ()):
                if name == "basket" and settings.layout != "long":
                    options.append((None, Message("each row")))
                options += zip(columns, columns, strict=True)
            self.fields[name].set_options(options, getattr(settings, name))
        self.show_layout_fields()

    def forget_names(self) -> None:
        """Clear the fields that name columns and items, which mean nothing in another file."""
        for field in self.fields.values():
            if type(field) is TextField:
                field.value = ""
        self.show_layout(BasketSettings(), [])

    def typed(self) -> dict[str, Any]:
        """Give what the fields hold, right or wrong, apart from the file and its layout."""
        elsewhere = "file", "layout", *_COLUMN_FIELDS
        return {name: field.value for name, field in self.fields.items() if name not in elsewhere}

    def retype(self, values: dict[str, Any]) -> None:
        for name in self.fields.keys() & values.keys():
            self.fields[name].value = values[name]

    def set_count(self, count: int) -> None:
        self.fields["min_support"].value, self.fields["min_count"].value = "", str(count)

    def toggle_item(self, name: str, item: str) -> None:
        items = split_line(self.fields[name].value)
        toggled = [other for other in items if other != item] if item in items else [*items, item]
        self.fields[name].value = ", ".join(map(quoted, toggled))

    def on_field_changed(self, event: Field.Changed) -> None:
        other = {"min_support": "min_count", "min_count": "min_support"}.get(event.field.id or "")
        if other:
            self.fields[other].value = ""
        self.show_layout_fields()

    def _values(self, *names: str) -> dict[str, Any]:
        """Read these fields as keywords. An empty one is left out, and so has its default."""
        values: dict[str, Any] = {}
        for name in names:
            field = self.fields[name]
            if isinstance(field, NumberField):
                values[name] = field.number()
            else:
                values[name] = split_line(field.value) if type(field) is TextField else field.value
        return {name: value for name, value in values.items() if value is not None}

    def _made(self, kind: Callable[..., Made], **keywords: Any) -> Made:
        """Make settings. If one is wrong, the error names its field as the user sees it."""
        try:
            return kind(**keywords)
        except SettingsError as error:
            if field := self.fields.get(str(error.message.values.get("name"))):
                error.message.values["name"] = field.label
            raise

    def basket_settings(self) -> BasketSettings:
        names = OF_LAYOUT.get(self.fields["layout"].value, ())
        return self._made(BasketSettings, **self._values("layout", *names))

    def itemset_settings(self) -> ItemsetSettings:
        names = "min_support", "min_count", "max_length", "without"
        return self._made(
            ItemsetSettings, itemsets=self.fields["kind"].value, **self._values(*names)
        )

    def rule_settings(self) -> RuleSettings:
        numbers = self._values("min_confidence", "min_lift", "max_consequent")
        sides = self._values("if_has", "if_lacks", "then_has", "then_lacks")
        drops = self.fields["drop_redundant"].value
        dropping = {"drop_chance": True} if drops == _BY_CHANCE else {"drop_redundant": drops}
        return self._made(RuleSettings, **{"max_consequent": 0, **numbers, **sides, **dropping})
