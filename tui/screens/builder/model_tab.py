"""The Model tab: the files, and every setting that is not about one variable or one class."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from rich.style import Style
from textual.app import ComposeResult
from textual.widget import Widget

from treewright.engine.messages import Message, SettingsError
from treewright.engine.tree import settings as described
from treewright.engine.tree.setting_kinds import BuilderSection, FileName, OneOf, RowCount
from treewright.engine.tree.settings import CRITERIA, DEFAULTS, DESCRIPTIONS, Settings

from ...views.grid import Grid
from ...widgets.classes_tab import PRIORS
from ...widgets.containers import Horizontal, Vertical, is_shown
from ...widgets.fields import (
    Button,
    ChoiceField,
    Field,
    FileField,
    Form,
    NumberField,
    typed_number,
)
from ...widgets.labels import Caption, Panel
from ...widgets.rows import Rows
from ...widgets.tabs import Tab, Tabs
from .target_field import TargetField

BUILD, VALIDATE = Message("Build the tree"), Message("Validate…")
TRAINING_FILE, TEST_FILE = Message("Training data"), Message("Test file")
SETTINGS_FILE = Message("Settings from")
FOLDS = DESCRIPTIONS["cv"].label
ROOM_FOR_PREVIEW = 28
NO_WEIGHTS = None, Message("None")

AUTOMATIC = Message("Automatic")
_SECTIONS: dict[BuilderSection, Message] = {
    "testing": Message("Testing"),
    "pruning": Message("Pruning"),
    "growing": Message("Growing"),
    "limits": Message("Limits"),
}
_TESTING = {
    "automatic": AUTOMATIC,
    "sample": Message("Sample"),
    "cv": Message("Cross-validation"),
    "test": TEST_FILE,
    "none": Message("No testing"),
}
_BY_CONDITION = {"test_where": Message("A condition")}
# The form offers these beside a setting's own values.
_MORE_OPTIONS: dict[str, dict[Any, Message]] = {
    "priors": PRIORS,
    "prune_by": {None: AUTOMATIC},
    "select": {"leaves": Message("By size")},
}
# The label and the help of each field that is not a setting, or has more to say.
_OWN_FIELDS = {
    "path": (TRAINING_FILE, Message("The table to learn from: text, a spreadsheet or Parquet.")),
    "model": (
        SETTINGS_FILE,
        Message("Take the settings of a saved model. The data stays as it is."),
    ),
    "target": (
        DESCRIPTIONS["target"].label,
        Message(
            "What to predict, at first a guess. Classes give a classification, numbers a "
            "regression. For another column, press enter or type its name."
        ),
    ),
    "testing": (
        Message("Test by"),
        Message(
            "How the pruned trees are judged. Automatic is a sample from {rows:,} rows up, and "
            "cross-validation below.",
            rows=described.ROWS_FOR_A_SAMPLE,
        ),
    ),
    "leaves": (
        Message("Leaves"),
        Message("The largest tree of the sequence with at most this many leaves."),
    ),
}
_SUGGESTED = {"sample": described.DEFAULT_SAMPLE, "cv": described.DEFAULT_FOLDS}
_WAYS_OF_TESTING = "test", "sample", "cv"
# These settings are a field of the same name, whatever the other fields say.
_PLAIN = [
    name
    for name, description in DESCRIPTIONS.items()
    if description.section and name not in (*_WAYS_OF_TESTING, "criterion", "priors", "select")
]
# These are not the form's to keep: the window fills them in.
_NOT_KEPT = "path", "model", "target", "weights"


class Preview(Rows, can_focus=False):
    """Shows the first rows, where there is room. It has no cursor."""

    def _style_of(self, row: int) -> Style:
        return Style()


class ModelTab(Tab):
    DEFAULT_CSS = """
    ModelTab {
        & #columns { height: auto; max-width: 124; }
        & #columns > Vertical { height: auto; padding-right: 1; }
        & .gap { margin-top: 1; }
        & #buttons { height: 1; margin-top: 1; }
        & Form { max-height: 18; }
        & > Caption { padding: 0 1; }
        & #summary { text-style: bold; margin-bottom: 1; max-height: 2; }
        & .help { height: 2; }
    }
    """

    def __init__(self, build: Callable[[], object], validate: Callable[[], object]) -> None:
        super().__init__(
            Message("Model"), id="model", keywords=Message("settings options parameters depth seed")
        )
        self.summary = Caption(id="summary")
        self.preview = Preview(widest=20)
        self._preview_panel = Panel(Message("Data"), self.preview)
        self._preview_panel.display = False
        self.fields: dict[str, Any] = {}
        self._form = Form()
        self.is_regression = False
        self._criterion_for_classes = "gini"
        self._other_testing = "automatic"
        self._left = [
            Caption(Message("Data"), classes="heading"),
            self._field(FileField, "path"),
            self._field(FileField, "model"),
            self._field(TargetField, "target", []),
            self._field(ChoiceField, "weights", [NO_WEIGHTS]),
            *self._section("testing"),
            *self._section("pruning"),
        ]
        self._right = [*self._section("growing"), *self._section("limits")]
        self._buttons = Button(BUILD, build, "b", id="build"), Button(VALIDATE, validate, "v")

    def _section(self, section: BuilderSection) -> Iterator[Widget]:
        """Make a heading, and a field for each setting that is described as standing below it."""
        yield Caption(_SECTIONS[section], classes="heading" + " gap" * (section != "growing"))
        if section == "testing":
            yield self._field(ChoiceField, "testing", list(_TESTING.items()))
        for name, description in DESCRIPTIONS.items():
            if description.section != section:
                continue
            if isinstance(kind := description.kind, OneOf):
                options = {**kind.labels, **_MORE_OPTIONS.get(name, {})}
                yield self._field(ChoiceField, name, list(options.items()))
            elif isinstance(kind, FileName):
                yield self._field(FileField, name)
            else:
                yield self._field(NumberField, name, str(_SUGGESTED.get(name, "")))
            if name == "select":
                yield self._field(NumberField, "leaves", "10")

    def _field(self, kind: Callable[..., Field], name: str, *values: Any) -> Field:
        label, help = _OWN_FIELDS.get(name) or (DESCRIPTIONS[name].label, DESCRIPTIONS[name].help)
        field = self.fields[name] = kind(label, *values, help=help, id=f"{name}-field")
        return field

    def compose(self) -> ComposeResult:
        yield self.summary
        with self._form:
            yield Horizontal(Vertical(*self._left), Vertical(*self._right), id="columns")
            yield Horizontal(*self._buttons, id="buttons")
        yield Caption(classes="help muted")
        yield self._preview_panel

    def on_resize(self) -> None:
        height = self.size.height
        self._preview_panel.display = height >= ROOM_FOR_PREVIEW and bool(
            self.preview.grid.headings
        )
        # The summary and the line of help stay in view, and the form scrolls between them.
        self._form.styles.max_height = min(max(height - 4, 1), 18)

    def show_rows(self, grid: Grid) -> None:
        self.preview.show(grid, cursor=0)
        self.on_resize()

    def __getitem__(self, name: str) -> Any:
        return self.fields[name].value

    def __setitem__(self, name: str, value: Any) -> None:
        self.fields[name].value = value

    def on_field_changed(self) -> None:
        self.show_what_applies()

    def show_what_applies(self) -> None:
        for way in _WAYS_OF_TESTING:
            self.fields[way].display = self["testing"] == way
        self.fields["leaves"].display = self["select"] == "leaves"
        self.fields["lookahead_variables"].display = self["lookahead"] == 2
        for name in ("priors", "prune_by", "criterion"):
            self.fields[name].disabled = self.is_regression

    def set_test_condition(self, *, is_given: bool) -> None:
        """Offer the Prepare tab's condition as the only way of testing, while there is one."""
        if is_given != (self["testing"] == "test_where"):
            if is_given:
                self._other_testing = self["testing"]
            options = _BY_CONDITION if is_given else _TESTING
            self.fields["testing"].set_options(list(options.items()), self._other_testing)
            self.show_what_applies()

    def set_task(self, *, is_regression: bool) -> None:
        """Offer the criteria that suit the target. The one chosen for classes returns with them."""
        if not self.is_regression:
            self._criterion_for_classes = self["criterion"]
        self.is_regression = is_regression
        options = [item for item in CRITERIA.items() if (item[0] == "variance") == is_regression]
        self.fields["criterion"].set_options(options, self._criterion_for_classes)
        self.show_what_applies()

    def load(self, settings: Settings) -> None:
        for name in _PLAIN:
            value = getattr(settings, name)
            if isinstance(self.fields[name], NumberField):
                value = "" if value is None else str(value)
            self[name] = value
        self.set_task(is_regression=False)
        self["criterion"] = settings.criterion
        self["priors"] = "own" if settings.prior else settings.priors
        self.set_test_condition(is_given=False)
        if settings.test is not None:
            self["testing"], self["test"] = "test", Path(settings.test) if settings.test else None
        elif settings.cv is not None:
            self["testing"], self["cv"] = "cv", str(settings.cv)
        elif settings.sample:
            self["testing"], self["sample"] = "sample", str(settings.sample)
        else:
            self["testing"] = "automatic" if settings.sample is None else "none"
        if isinstance(settings.select, int):
            self["select"], self["leaves"] = "leaves", str(settings.select)
        else:
            self["select"] = settings.select
        self.show_what_applies()

    def typed(self) -> dict[str, Any]:
        """Give what the fields hold, right or wrong, in a form that JSON can keep."""
        values = {name: self[name] for name in self.fields if name not in _NOT_KEPT}
        if self.is_regression:
            values["criterion"] = self._criterion_for_classes
        return {**values, "test": self["test"] and str(self["test"].absolute())}

    def retype(self, values: dict[str, Any]) -> None:
        for name in self.fields.keys() & values.keys():
            self[name] = Path(values[name]) if name == "test" and values[name] else values[name]
        self.show_what_applies()

    def settings_keywords(self) -> dict[str, Any]:
        """Read the fields as keywords of Settings. A wrong field gets the focus, and raises."""
        keywords = {}
        for name in _PLAIN:
            if not isinstance(self.fields[name], NumberField):
                keywords[name] = self[name]
            elif self.fields[name].display and (self[name].strip() or DEFAULTS[name] is not None):
                keywords[name] = self._number(name)
        if self.is_regression:
            del keywords["prune_by"]
        else:
            keywords["criterion"] = None if self["criterion"] == "gini" else self["criterion"]
        by_size = self["select"] == "leaves"
        keywords["select"] = self._number("leaves", "select") if by_size else self["select"]
        return keywords | self._testing()

    def _testing(self) -> dict[str, Any]:
        way = self["testing"]
        if way in ("automatic", "none", "test_where"):
            return {"sample": 0} if way == "none" else {}
        if way != "test":
            return {way: self._number(way)}
        if self["test"] is None:
            self._point_at("test")
            raise SettingsError("Choose a test file, or another way of testing.")
        return {"test": str(self["test"])}

    def _number(self, name: str, setting: str | None = None) -> float | str:
        field = self.fields[name]
        try:
            number: float | str = typed_number(field.value, field.label)
            if "%" in field.value and isinstance(DESCRIPTIONS[setting or name].kind, RowCount):
                number = f"{number * 100:.10g}%"
            Settings().updated(**{setting or name: number})
        except SettingsError as error:
            # The engine names a setting as its flag does, and the user sees its label.
            if "name" in error.message.values:
                error.message.values["name"] = field.label
            self._point_at(name)
            raise
        return number

    def _point_at(self, name: str) -> None:
        if isinstance(self.parent, Tabs) and is_shown(self.parent):
            self.parent.open("model", focus=False)
            self.fields[name].focus()
