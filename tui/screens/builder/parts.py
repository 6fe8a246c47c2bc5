"""What the Builder's groups of actions are given, and the groups that fill in its form."""

from pathlib import Path

from treewright.engine.messages import Message
from treewright.engine.tree.settings import CRITERIA, LOOKAHEAD

from ...actions import FILE, Action, Part
from ...widgets.classes_tab import PRIORS
from ...widgets.file_dialogs import open_file
from ...widgets.window import Window
from .loading import TableLoader
from .model_tab import TEST_FILE
from .panels import BuilderPanels
from .state import NO_TABLE, BuilderState

ALGORITHM, PRIORS_MENU = Message("Algorithm"), Message("Priors")


class BuilderPart(Part):
    def __init__(
        self, window: Window, state: BuilderState, panels: BuilderPanels, loader: TableLoader
    ) -> None:
        self.window, self.state, self.panels, self.loader = window, state, panels, loader

    def why_not_use_table(self) -> Message | None:
        return None if self.state.overview or "table" in self.window.jobs else NO_TABLE


class InputFiles(BuilderPart):
    """Chooses the files, and reads them again."""

    ACTIONS = (
        Action(
            "browse",
            Message("Training data…"),
            menu=FILE,
            args=("path",),
            keywords=Message("open load file table"),
        ),
        Action(
            "test_file",
            Message("Test file…"),
            menu=FILE,
            keywords=Message("holdout validation data"),
        ),
        Action(
            "browse",
            Message("Settings from a saved model…"),
            menu=FILE,
            args=("model",),
            why_not="why_not_use_table",
            keywords=Message("load reuse"),
        ),
        Action(
            "associate",
            Message("Find association rules in this table"),
            "a",
            menu=FILE,
            footer=Message("baskets"),
            minor=True,
            keywords=Message("market baskets apriori"),
        ),
        Action(
            "reread",
            Message("Read the data again"),
            "ctrl+r",
            menu=FILE,
            keywords=Message("reload refresh"),
        ),
    )

    def action_browse(self, name: str) -> None:
        self.panels.form.fields[name].browse()

    def action_test_file(self) -> None:
        form = self.panels.form

        def chosen(path: Path) -> None:
            form["testing"] = "test"
            form.fields["test"].pick(path)

        open_file(self.window, TEST_FILE, chosen)

    def action_associate(self) -> None:
        self.window.open_window("associations", path=self.state.path, reading=self.state.reading)

    def action_reread(self) -> None:
        self.loader.read_again(self.panels.rows)


def _pick(menu: Message, name: str, value: object, label: Message, why_not: str | None) -> Action:
    return Action(
        "pick",
        label,
        menu=menu,
        args=(name, value),
        checked="is_picked",
        why_not=why_not,
        keywords=Message("setting method"),
    )


class SettingMenus(BuilderPart):
    """Sets fields of the form from the Algorithm and Priors menus."""

    ACTIONS = (
        *(
            _pick(
                ALGORITHM,
                "criterion",
                *item,
                "why_not_use_variance" if item[0] == "variance" else "why_not_use_classes",
            )
            for item in CRITERIA.items()
        ),
        *(
            _pick(ALGORITHM, "lookahead", levels, Message("Look-ahead: {text}", text=label), None)
            for levels, label in LOOKAHEAD.items()
        ),
        *(_pick(PRIORS_MENU, "priors", *item, "why_not_use_classes") for item in PRIORS.items()),
    )

    def why_not_use_classes(self) -> Message | None:
        is_regression = self.panels.form.is_regression
        return Message("This needs a categorical target.") if is_regression else None

    def why_not_use_variance(self) -> Message | None:
        return None if self.panels.form.is_regression else Message("This needs a numeric target.")

    def is_picked(self, name: str, value: object) -> bool:
        form = self.panels.form
        return bool(form[name] == value) and not (name == "priors" and form.is_regression)

    def action_pick(self, name: str, value: object) -> None:
        self.panels.form.fields[name].pick(value)
        if value == "own":
            self.panels.tabs.open("classes")
