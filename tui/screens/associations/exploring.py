"""The rules and itemsets that were found: listing, filtering and saving them."""

from functools import partial
from pathlib import Path
from typing import cast

from treewright.engine.associations.itemsets import Itemsets
from treewright.engine.associations.listing import WRITING
from treewright.engine.associations.rules import Rules
from treewright.engine.data.choices import quoted, split_line
from treewright.engine.exchange.export.associations import save_listing
from treewright.engine.messages import Message

from ...actions import FILE, Action, Part
from ...delay import Delay
from ...views.associations import rule_sentence
from ...widgets.containers import Horizontal, is_shown
from ...widgets.dialogs import ask
from ...widgets.file_dialogs import save_file
from ...widgets.labels import Caption, Panel
from ...widgets.reporting import ask_for_report, report_action
from ...widgets.tabs import Tab, Tabs
from ...widgets.window import Window
from .results import BASKETS, NOT_RUN, RULES, BasketsBehind, ListingView, RuleScatter
from .state import AssociationsState

SCATTER = Message("Scatter")


def _filter(label: Message, key: str, side: str | None, footer: Message | None = None) -> Action:
    panel, why_not = ("rules" if side else None), "why_not_use_results"
    return Action(
        "filter",
        label,
        key,
        menu=RULES,
        footer=footer,
        args=(side,),
        panel=panel,
        why_not=why_not,
        keywords=Message("search narrow"),
    )


class Exploring(Part):
    ACTIONS = (
        _filter(Message("Filter by item…"), "f", None, Message("filter")),
        _filter(Message("Filter by the if side…"), "i", "if"),
        _filter(Message("Filter by the then side…"), "t", "then"),
        Action(
            "save",
            Message("Save all rules, or itemsets…"),
            "ctrl+s",
            menu=FILE,
            footer=Message("save"),
            why_not="why_not_use_results",
            keywords=Message("export write csv json pmml"),
        ),
        report_action(menu=FILE, why_not="why_not_use_results"),
    )

    def __init__(self, window: Window, state: AssociationsState) -> None:
        self.window, self.state = window, state
        self.rule_view, self.itemset_view = ListingView("rules"), ListingView("itemsets")
        self.statuses = {
            view: Caption(classes="status muted") for view in (self.rule_view, self.itemset_view)
        }
        # The first of each stands below the rules, and the others in tabs of their own.
        self.sentences = [Caption(classes="rule") for _ in range(3)]
        self.scatters = RuleScatter(), RuleScatter()
        self.behind = BasketsBehind(), BasketsBehind()
        self.below = Horizontal(
            Panel(BASKETS, self.behind[0]), Panel(SCATTER, self.scatters[0]), id="below"
        )
        # The panels wait for the cursor to rest, so that a held key is not slowed by them.
        self._following = Delay(window, 0.12, self.follow)

    def make_tabs(self) -> list[Tab]:
        rules = self.statuses[self.rule_view], self.rule_view, self.sentences[0], self.below
        itemsets = self.statuses[self.itemset_view], self.itemset_view
        scatter, baskets = (
            (self.sentences[1], self.scatters[1]),
            (self.sentences[2], self.behind[1]),
        )
        return [
            Tab(RULES, *rules, id="rules-tab", keywords=Message("results")),
            Tab(Message("Itemsets"), *itemsets, id="itemsets-tab", keywords=Message("frequent")),
            Tab(SCATTER, *scatter, id="scatter-tab", keywords=Message("plot chart graph")),
            Tab(BASKETS, *baskets, id="baskets-tab", keywords=Message("transactions")),
        ]

    @property
    def _tabs(self) -> Tabs:
        return cast(Tabs, self.window.tabs)

    def why_not_use_results(self) -> Message | None:
        return NOT_RUN if self._view.found is None else None

    @property
    def _view(self) -> ListingView:
        return self.itemset_view if self._tabs.current.id == "itemsets-tab" else self.rule_view

    def back(self) -> None:
        """Go back by one step: to the rules, then to all of them, and then to the settings."""
        tab = self._tabs.current.id
        if tab in ("scatter-tab", "baskets-tab"):
            self._tabs.open("rules-tab")
        elif tab in ("rules-tab", "itemsets-tab") and self._view.filters:
            self._view.filter_by({})
        else:
            self._tabs.open("settings-tab")

    def forget_found(self) -> None:
        self.rule_view.fill(None)
        self.itemset_view.fill(None)

    def show_found(self, itemsets: Itemsets, rules: Rules) -> None:
        self.itemset_view.fill(itemsets, "count")
        self.rule_view.fill(rules, "lift")
        if rules and self._tabs.current.id != "itemsets-tab":
            self._tabs.open("rules-tab")

    def show_statuses(self) -> None:
        for view, status in self.statuses.items():
            status.show(*view.status())
        self.follow()

    def follow_soon(self) -> None:
        self._name_rule()
        self._following.restart()

    def _name_rule(self) -> Rules | None:
        rules = cast(Rules | None, self.rule_view.listed)
        for caption in self.sentences:
            caption.show(*[rule_sentence(rules, self.rule_view.cursor)] if rules else [])
        return rules

    def follow(self) -> None:
        """Show the rule at the cursor in the panels that are in view."""
        rules = self._name_rule()
        panels: list[BasketsBehind | RuleScatter] = [*self.behind, *self.scatters]
        for panel in filter(is_shown, panels):
            if panel.follows != (rules, self.rule_view.cursor):
                panel.follow(rules, self.rule_view.cursor)

    def action_filter(self, side: str | None) -> None:
        view = self._view

        def apply(text: str) -> None:
            filters = {**view.filters, side: split_line(text)}
            view.filter_by({side: texts for side, texts in filters.items() if texts})
            self._tabs.open(cast(Tab, view.parent).id or "")

        ask(
            self.window,
            Message("Filter by item…"),
            apply,
            value=", ".join(map(quoted, view.filters.get(side, ()))),
            hint=Message("Names or parts of names, parted by commas. A row must have them all."),
        )

    def action_report(self) -> None:
        found = self._view.as_found
        assert found is not None
        command, name = self.state.command(found), f"{self._view.id}.html"
        ask_for_report(
            self.window, found, name, made_by=command, repeated_by=[*command, "--report"]
        )

    def action_save(self) -> None:
        found = self._view.as_found
        assert found is not None

        def save(path: Path) -> None:
            command = self.state.command(found, "-o", str(path))
            work = partial(save_listing, found, path, inputs=self.window.desktop.inputs)
            self.window.run_job(
                WRITING, work, lambda _: self.window.saved(path, command), slot=path
            )

        title = Message("Save as .csv, .tsv, .json or .xml (PMML)")
        save_file(self.window, title, save, self._view.file_name)
