"""Asking how to validate."""

from collections.abc import Callable
from typing import Any

from textual.app import ComposeResult

from treewright.engine.checks import check_whole_number
from treewright.engine.messages import Message, SettingsError

from ...actions import Action
from ...views.names import SAMPLING
from ...widgets.dialogs import CLOSE, Dialog
from ...widgets.fields import Button, ChoiceField, Form, NumberField, typed_number
from .model_tab import FOLDS

VALIDATE = Message("Validate")
LEARNERS = {
    "tree": Message("Tree, against linear regression"),
    "linear": Message("Linear regression"),
}


class ValidateDialog(Dialog):
    """Asks for the keywords of `cross_validate`, which are also the command's flags."""

    AUTO_FOCUS = "Button"
    ACTIONS = (CLOSE, Action("start", VALIDATE, "v"))

    def __init__(
        self, earlier: dict[str, Any], is_regression: bool, then: Callable[[dict[str, Any]], object]
    ) -> None:
        hint = Message("The whole build is repeated for each fold, to estimate its performance.")
        super().__init__(VALIDATE, hint)
        self.then = then
        ways = [way for way in SAMPLING.items() if not (is_regression and way[0] == "stratified")]
        self.sampling = ChoiceField(Message("Sampling"), ways, earlier.get("sampling"))
        self.folds = NumberField(FOLDS, str(earlier.get("folds", 10)))
        learners = list(LEARNERS.items())[: 1 + is_regression]
        self.learner = ChoiceField(Message("Learner"), learners, earlier.get("learner"))
        self.learner.display = is_regression
        self.on_field_changed()

    def body(self) -> ComposeResult:
        yield Form(
            self.sampling, self.folds, self.learner, Button(VALIDATE, self.action_start, "v")
        )

    def on_field_changed(self) -> None:
        self.folds.disabled = self.sampling.value == "loo"

    def on_input_submitted(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        how = {"sampling": self.sampling.value, "learner": self.learner.value}
        try:
            if not self.folds.disabled:
                how["folds"] = typed_number(self.folds.value, FOLDS)
                check_whole_number(FOLDS, how["folds"], 2, float("inf"))
        except SettingsError as error:
            self.refuse(error)
        else:
            self.answer(self.then, how)
