"""The Builder's tabs, kept in step with the state and with each other."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from treewright.engine.data.options import Sample, sample_of
from treewright.engine.messages import Message, SettingsError
from treewright.engine.tree.settings import Settings

from ...widgets.classes_tab import ClassesTab
from ...widgets.tabs import Tab, Tabs
from .model_tab import NO_WEIGHTS, ModelTab
from .money_tab import MoneyTab
from .state import NO_TABLE, BuilderState, Entries
from .variables_tab import VariablesTab

if TYPE_CHECKING:
    from ...widgets.data_tab import DataTab
    from .overview import Overview

READING = Message("Reading")


class BuilderPanels:
    def __init__(
        self, state: BuilderState, form: ModelTab, variables: VariablesTab, classes_tab: ClassesTab
    ) -> None:
        self.state, self.form = state, form
        self.variables, self.classes_tab = variables, classes_tab
        self.data_place = Tab(
            Message("Data"), id="data", keywords=Message("rows preview reading separator")
        )
        self.data_tab: DataTab | None = None
        self.money = MoneyTab()
        self.tabs = Tabs(
            form,
            variables,
            classes_tab,
            self.data_place,
            self.money,
            variables.prepare,
            opened=self._tab_opened,
        )
        self._trouble: Message | None = None

    @property
    def sample(self) -> Sample | None:
        """Give the sample that the open table is, if it is one."""
        origin = self.state.overview and self.state.overview.table.origin
        return origin.sample if origin else None

    @property
    def rows(self) -> int | None:
        return self.sample.rows if self.sample else None

    def new_sample(self, rows: int | None) -> Sample | None:
        """Give a sample by the form's seed. While that is half typed, the default stands in."""
        seed: Any = self.form.fields["seed"]
        with suppress(SettingsError):
            return sample_of(rows, seed.number())
        return sample_of(rows)

    def _tab_opened(self) -> None:
        if self.tabs.current is self.data_place:
            self.make_data_tab()

    def make_data_tab(self) -> None:
        if self.data_tab is None:
            from ...widgets.data_tab import DataTab

            self.data_tab = DataTab(retype=self.variables.retype)
            self.tabs.call_next(self._mount_data_tab, self.data_tab)

    async def _mount_data_tab(self, tab: "DataTab") -> None:
        await self.data_place.mount(tab)
        self._show_data()
        if self.tabs.current is self.data_place:
            self.tabs.open("data")

    def _show_data(self) -> None:
        if self.data_tab and self.data_tab.is_mounted:
            table = self.state.overview.table if self.state.overview else None
            variables = self.state.overview.summary.variables if self.state.overview else ()
            self.data_tab.show(
                table,
                self.state.reading,
                variables=variables,
                trouble=self._trouble,
                rows=self.rows,
            )

    def show_table(self, trouble: Message | None = None) -> None:
        """Bring every tab in line with the overview. `trouble` says why there is none."""
        overview, form = self.state.overview, self.form
        form["path"] = self.state.path
        for tab in ("variables", "money", "prepare"):
            self.tabs.disable(tab, None if overview else NO_TABLE)
        # The Data tab needs pandas, which the first reading brings in.
        self.tabs.disable("data", NO_TABLE if trouble is READING and not self.data_tab else None)
        self._trouble = trouble
        self._show_data()
        if overview is None:
            form.summary.show(trouble or NO_TABLE)
            self.tabs.disable("classes", NO_TABLE)
            return
        listed = overview.summary.variables
        self.variables.show(listed, overview.choices)
        self.variables.prepare.show(overview)
        form.set_test_condition(is_given=overview.choices.test_where is not None)
        targets = [(v.name, v.name) for v in listed if v.may_be_target and v.role != "weights"]
        form.fields["target"].is_guessed = overview.choices.target is None
        form.fields["target"].set_options(targets, overview.target.name)
        numbers = [v.name for v in listed if v.role != "target" and v.kind == "numeric"]
        weights = next((v.name for v in listed if v.role == "weights"), None)
        form.fields["weights"].set_options(
            [NO_WEIGHTS, *zip(numbers, numbers, strict=True)], weights
        )
        form.set_task(is_regression=not overview.target.is_categorical)
        form.summary.show(overview.problem or _headline(overview))
        form.summary.set_class(overview.problem is not None, "warning")
        self.show_classes()

    def show_classes(self) -> None:
        if (overview := self.state.overview) is None:
            return
        from ...widgets.weighing import weigh

        numeric = Message(
            "{name} is numeric, so it has no priors or costs.", name=overview.target.name
        )
        self.tabs.disable("classes", overview.problem or (None if overview.totals else numeric))
        if overview.totals:
            target, totals = overview.target, overview.totals
            parameters = self.state.parameters[target.name]
            own = parameters.priors if self.form["priors"] == "own" else {}
            tested = overview.test_totals or self.state.test_totals
            weighing = weigh(target, totals, self._class_settings, own, tested)
            self.classes_tab.show(
                target.categories, totals, parameters, weighing, self.form["priors"]
            )
        self.show_money(overview)

    def show_money(self, overview: "Overview") -> None:
        """Fit the Money tab to the target. A hit is a row of the class of interest."""
        classes, totals = overview.target.categories, overview.totals
        numbers = [v.name for v in overview.summary.variables if v.kind == "numeric"]
        parameters = self.state.parameters[overview.target.name]
        hit = classes.index(parameters.class_of_interest(classes, totals)) if totals else 0
        self.money.form.set_task(classes, hit, numbers)

    def _class_settings(self) -> Settings:
        """Give only what the priors depend on, so that a half-typed field does not matter."""
        way = self.form["testing"]
        return Settings(
            **self.state.class_settings(self.form["priors"]),
            sample=None if way in ("automatic", "sample") else 0,
        )

    def settings(self) -> Settings:
        """Read the settings from all tabs. A wrong field gets the focus, and raises."""
        of_form = self.form.settings_keywords()
        of_classes = self.state.class_settings(self.form["priors"])
        monotone = self.variables.constraints()
        of_form |= self.money.settings_keywords()
        return Settings(
            **vars(self.state.choices), **of_form, **of_classes, monotone=monotone, rows=self.rows
        )

    def entries(self) -> Entries:
        others = {"money": self.money.form.typed(), "rows": self.rows}
        return self.state.entries(self.form.typed()) | others


def _headline(overview: "Overview") -> Message:
    target = overview.target
    values = {
        "name": target.name,
        "rows": overview.counts.get("where", len(overview.table)),
        "used": len(overview.summary.roles.predictors),
    }
    if target.is_categorical:
        return Message(
            "Classification of {name} · rows: {rows:,} · variables: {used:,} · classes: {count}",
            count=len(target.categories),
            **values,
        )
    return Message("Regression of {name} · rows: {rows:,} · variables: {used:,}", **values)
