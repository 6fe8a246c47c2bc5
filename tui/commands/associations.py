"""`treewright associations`."""

import math
import sys
from collections.abc import Callable
from dataclasses import fields
from shutil import get_terminal_size
from typing import TYPE_CHECKING, Any, TypeVar

import click

from treewright.engine.associations.settings import (
    DEFAULT_SUPPORT,
    ITEMSET_MEASURES,
    KINDS,
    LAYOUTS,
    RULE_MEASURES,
    BasketSettings,
    ItemsetSettings,
    RuleSettings,
)
from treewright.engine.checks import check_option
from treewright.engine.data.options import ReadOptions, reading_flags
from treewright.engine.files import refuse_overwriting
from treewright.engine.flags import settings_flags
from treewright.engine.messages import SettingsError

from ..language import say
from ..reports import write_report
from .output import json_option, print_lines, print_notices, terminal_progress
from .reading import reading_options
from .report import report_option

if TYPE_CHECKING:
    from treewright.engine.associations.listing import Listing

Settings = TypeVar("Settings", BasketSettings, ItemsetSettings, RuleSettings)
Decorator = Callable[[Callable[..., None]], Callable[..., None]]

EXAMPLES = """\b
An ITEM is a name, a pattern with * and ?, or several of these parted by |.
Examples:
  treewright associations samples/baskets.csv --min-confidence 0.6 --top 20
  treewright associations samples/baskets.csv --show itemsets --itemsets maximal
  treewright associations samples/income-train.txt --then-has 'income=>50K' \\
      --min-support 0.05 --drop-redundant -o rules.csv
"""


def _names(flag: str, metavar: str, help: str) -> Decorator:
    return click.option(flag, multiple=True, metavar=metavar, help=f"{help} Repeats.")


def _number(flag: str, default: float, metavar: str, help: str) -> Decorator:
    return click.option(flag, default=default, show_default=True, metavar=metavar, help=help)


@click.command(epilog=EXAMPLES)
@click.argument("data")
@click.option(
    "--layout",
    type=click.Choice(LAYOUTS),
    help="A basket a line; a row for each item; a list in one cell; a column of quantities for "
    "each item; or any table. Suggested by default.",
)
@click.option("--basket", metavar="NAME", help="The column that names the basket.")
@click.option("--item", metavar="NAME", help="The column with the item, or with the list of items.")
@_number("--bins", BasketSettings.bins, "N", "Table layout: ranges for a numeric column.")
@_names("--ignore", "NAME", "Table or quantities: a column to leave out.")
@_names("--categorical", "NAME", "Table layout: a column with an item for every value.")
@click.option(
    "--min-support",
    type=float,
    metavar="SHARE",
    help=f"The least share of the baskets.  [default: {DEFAULT_SUPPORT}]",
)
@click.option("--min-count", type=int, metavar="N", help="The same, as a number of baskets.")
@click.option("--max-length", type=int, metavar="N", help="The most items in an itemset or rule.")
@click.option(
    "--itemsets",
    type=click.Choice(KINDS),
    default=ItemsetSettings.itemsets,
    show_default=True,
    help="The itemsets that are listed and that give rules.",
)
@_names("--without", "ITEM", "Take it out of every basket.")
@_number("--min-confidence", RuleSettings.min_confidence, "SHARE", "How often a rule is right.")
@_number("--min-lift", RuleSettings.min_lift, "RATIO", "How many times as often as by chance.")
@_number("--max-consequent", 1, "N", "The most items after then; 0 is any number.")
@_names("--if-has", "ITEM", "The if side must hold it.")
@_names("--if-lacks", "ITEM", "The if side may not hold it.")
@_names("--then-has", "ITEM", "The then side must hold it.")
@_names("--then-lacks", "ITEM", "The then side may not hold it.")
@click.option("--drop-redundant", is_flag=True, help="Drop a rule if a shorter is as confident.")
@click.option("--drop-chance", is_flag=True, help="Also if it beats a shorter only by chance.")
@click.option(
    "--show", type=click.Choice(["rules", "itemsets"]), default="rules", help="[default: rules]"
)
@click.option(
    "--sort",
    type=click.Choice(list(dict.fromkeys(RULE_MEASURES + ITEMSET_MEASURES))),
    help="Highest first.  [default: lift, or count for itemsets]",
)
@click.option("--top", type=click.IntRange(1), metavar="N", help="Only the first so many.")
@click.option(
    "-o", "--output", metavar="FILE", help="Save as .csv, .json, .xml (PMML), or else with tabs."
)
@report_option
@json_option
@click.option("--threads", type=int, metavar="N", help="[default: all cores]")
@reading_options
def associations(
    data: str,
    show: str,
    sort: str | None,
    top: int | None,
    output: str | None,
    report: str | None,
    as_json: bool,
    reading: ReadOptions,
    **flags: Any,
) -> None:
    """Find items that go together, as rules or itemsets."""

    def chosen(kind: type[Settings]) -> Settings:
        return kind(**{field.name: flags[field.name] for field in fields(kind)})

    layout, mining, demands = chosen(BasketSettings), chosen(ItemsetSettings), chosen(RuleSettings)
    if show == "itemsets" and (needless := settings_flags(demands)):
        raise SettingsError("{flag} is for rules, not for itemsets.", flag=needless[0])
    if sort:
        check_option("sort", sort, RULE_MEASURES if show == "rules" else ITEMSET_MEASURES)
    for path in filter(None, (output, report)):
        refuse_overwriting(path, [data])

    from treewright.engine.associations.itemsets import find_itemsets
    from treewright.engine.associations.rules import derive_rules
    from treewright.engine.associations.sources import BasketSource
    from treewright.engine.exchange.export.associations import json_lines, save_listing

    from ..views.associations import listing_lines, summary

    with terminal_progress() as progress:
        itemsets = find_itemsets(
            BasketSource(data, reading).baskets(layout, progress), mining, progress
        )
        found: Listing = derive_rules(itemsets, demands, progress) if show == "rules" else itemsets
        if sort or found is itemsets:
            found = found.sorted_by(sort or "count", progress=progress)
        listed = found[:top]
        if output:
            save_listing(listed, output, progress, [data])
        if report:
            command = listing_command(data, found, reading)
            command += [*["--sort", str(sort)] * bool(sort), *["--top", str(top)] * bool(top)]
            write_report(listed, report, command=command, inputs=[data, *filter(None, [output])])
    print_notices(found.notices)
    if as_json and "-" not in (output, report):
        print_lines(json_lines(listed, progress.silent()))
    elif output or report:
        print_notices([summary(found)])
    else:
        print_lines([say(summary(found))])
        # A program that reads the output gets one line for each rule, with every measure.
        width = get_terminal_size().columns if sys.stdout.isatty() else math.inf
        print_lines(listing_lines(listed, width, sort))


def listing_command(data: str, found: "Listing", reading: ReadOptions) -> list[str]:
    """Give the arguments of the command that finds the same."""
    from treewright.engine.associations.rules import Rules

    flags = settings_flags(found.mined.baskets.settings) + settings_flags(found.mined.settings)
    flags += settings_flags(found.settings) if isinstance(found, Rules) else ["--show", "itemsets"]
    return ["associations", data, *flags, *reading_flags(reading)]
