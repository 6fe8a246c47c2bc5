"""Saving the model, exporting it, scoring with it, and attaching its data."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from treewright.engine.exchange.export.formats import FORMATS, Export
from treewright.engine.exchange.export.wording import blank_notices
from treewright.engine.exchange.model_file.save import save_model
from treewright.engine.files import refuse_overwriting, write_lines
from treewright.engine.messages import Message
from treewright.engine.progress import Progress

from ....actions import FILE, Action
from ....language import say_in_files
from ....preferences import remember_file
from ....widgets.dialogs import ask, choose
from ....widgets.file_dialogs import save_file
from ....widgets.grid_view import WRITING
from ....widgets.reporting import ask_for_report, report_action
from ..data_search import look_for_data
from .base import TREE, TreePart

SAVE_AS = Message("Save the model as…")
_AS_MODEL = Message("export write pmml xml")

_tree = partial(Action, menu=TREE, why_not="state.why_not_use_model")


class Files(TreePart):
    ACTIONS = (
        _tree(
            "save",
            Message("Save the model"),
            "ctrl+s",
            menu=FILE,
            footer=Message("save"),
            why_not="state.why_not_edit",
            keywords=Message("write keep"),
        ),
        _tree("save_as", SAVE_AS, menu=FILE, why_not="state.why_not_edit", keywords=_AS_MODEL),
        report_action(menu=FILE),
        *(
            _tree(
                "export",
                each.title,
                args=(each.name,),
                why_not=None if each.takes_other_tools_trees else "state.why_not_use_model",
                keywords=each.keywords,
            )
            for each in FORMATS.values()
        ),
        _tree(
            "score",
            Message("Score data with this tree"),
            why_not=None,
            keywords=Message("predict predictions apply classify deploy new rows"),
        ),
        _tree(
            "attach",
            Message("Attach the data…"),
            "A",
            menu=FILE,
            footer=Message("data"),
            why_not="why_not_attach",
            keywords=Message("load find rows file"),
        ),
        _tree(
            "statistics",
            Message("Variable statistics"),
            keywords=Message("describe summary mean counts"),
        ),
    )

    def _suggestion(self, ending: str) -> Path | str:
        """Name a file after the model's, and beside it, or else after the data."""
        if path := self.state.path:
            return path.with_name(path.stem + ending)
        origin = self.state.view.model.origin
        return (Path(origin.path).stem if origin and origin.path != "-" else "tree") + ending

    def action_save(self) -> None:
        if self.state.path is None:
            self.action_save_as()
        else:
            self._save(self.state.path)

    def action_save_as(self) -> None:
        save_file(self.window, SAVE_AS, self._save, self.state.path or self._suggestion(".xml"))

    def _save(self, path: Path) -> None:
        window, model = self.window, self.state.model
        refuse_overwriting(path, window.desktop.inputs)

        def done(_: object) -> None:
            self.state.mark_saved(model, path)
            window.saved(path, notices=blank_notices(model.shown, names_only=True))
            remember_file(window.preferences, path)

        window.compute(partial(save_model, model, path), done, label=WRITING)

    def action_report(self) -> None:
        ask_for_report(
            self.window,
            self.state.view.model,
            self._suggestion(".html"),
            repeated_by=["report", self.state.saved_as or "MODEL.xml", "-o"],
            inputs=[self.state.path] if self.state.path else [],
        )

    def action_export(self, name: str) -> None:
        self._ask_for_options(FORMATS[name], {})

    def _ask_for_options(self, chosen: Export, answers: dict[str, str]) -> None:
        """Ask for each of the format's options in turn, and then for the file."""
        if len(answers) == len(chosen.options):
            write = partial(self._export, chosen, answers)
            save_file(self.window, chosen.title, write, self._suggestion(chosen.ending))
            return
        option = chosen.options[len(answers)]

        def then(answer: str) -> None:
            self._ask_for_options(chosen, answers | {option.name: answer})

        if option.choices:
            choose(self.window, option.title, list(option.choices.items()), then)
        else:
            ask(self.window, option.title, then, value=option.default)

    def _export(self, chosen: Export, options: dict[str, str], path: Path) -> None:
        window, model, saved_as = self.window, self.state.view.model, self.state.saved_as
        inputs = [*window.desktop.inputs, *filter(None, [self.state.path])]
        flags = (word for name, value in options.items() for word in (f"--{name}", value))
        command = ["rules", saved_as or "MODEL.xml", "--format", chosen.name, *flags]

        def checked(progress: Progress) -> Iterator[str]:
            name = saved_as.name if saved_as else None
            for line in chosen.lines(model, name, say_in_files, **options):
                progress.check()
                yield line

        def write(progress: Progress) -> list[Message]:
            write_lines(path, checked(progress), inputs)
            return chosen.notices(model)

        window.run_job(WRITING, write, partial(window.saved, path, command), slot=path)

    def action_score(self) -> None:
        self.window.open_window("score", model=self.state.view.model, saved_as=self.state.saved_as)

    def why_not_attach(self) -> Message | None:
        is_attached = Message("The data is attached already.")
        return self.state.why_not_edit() or (is_attached if self.state.model.data else None)

    def action_attach(self) -> None:
        look_for_data(self.window, self.state)

    def action_statistics(self) -> None:
        self.panels.tabs.open("statistics")
