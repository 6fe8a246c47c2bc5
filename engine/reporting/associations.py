"""The report on association rules, or on itemsets."""

from collections.abc import Sequence

import numpy as np

from ..associations.listing import Listing
from ..associations.rules import Rules
from ..messages import Message
from ..readable import count
from .charts import ChartAxis, ChartLine, Charts, chart
from .glossary import IN_BRIEF
from .making import HOW_MADE, Fact, command_blocks, file_name
from .page import (
    Cell,
    FactsBlock,
    Page,
    PageBlock,
    Paragraph,
    Section,
    TableBlock,
    TableColumn,
    Tile,
    Tiles,
    decimals,
    share,
)
from .tables import bar_cells, first_of

MOST_RULES, MOST_ITEMS, MOST_DOTS = 100, 15, 500
SUPPORT, CONFIDENCE, LIFT = Message("Support"), Message("Confidence"), Message("Lift")
_TERMS = (
    (Message("Basket"), Message("Items that came together, such as those of one purchase.")),
    (SUPPORT, Message("The share of all baskets that hold all the items named.")),
    (CONFIDENCE, Message("Of the baskets that hold the first items, the share with the rest too.")),
    (LIFT, Message("How many times as often as by chance that happens. 1 means no link.")),
)


def _findings(listing: Listing) -> Section:
    baskets, has_rules = listing.mined.baskets, isinstance(listing, Rules)
    tiles = [
        Tile(count(len(baskets)), Message("baskets")),
        Tile(count(len(baskets.names)), Message("different items")),
        Tile(count(len(listing)), Message("rules") if has_rules else Message("itemsets")),
    ]
    blocks: list[PageBlock] = [Tiles(tiles)]
    if not len(listing):
        blocks.append(Paragraph([Message("Nothing was found with these settings.")], "lead"))
    elif has_rules:
        first = listing[:1]
        confidence, lift = (float(first.measure(name)[0]) for name in ("confidence", "lift"))
        example = Message(
            "A rule says which items go together. Take the first: of the baskets with {condition}, "
            "{confidence} also hold {outcome}, against {usual} of all baskets.",
            condition=first.values("if", as_text=True)[0],
            outcome=first.values("then", as_text=True)[0],
            confidence=share(confidence),
            usual=share(confidence / lift),
        )
        caution = Message(
            "A rule does not show that one item causes another, and one that rests on few baskets "
            "may be chance."
        )
        blocks += [Paragraph([example], "lead"), Paragraph([caution], "aside")]
    else:
        meaning = Message("An itemset is a group of items that many baskets hold together.")
        blocks.append(Paragraph([meaning], "lead"))
    return Section(IN_BRIEF, blocks)


def _scatter(rules: Rules) -> Charts:
    shown = rules[:MOST_DOTS]
    support, radii = shown.measure("support"), np.full(len(shown), 3.0)
    explanation = Message(
        "Each dot is one of the first {count:,} rules. Further right it is more common, and "
        "higher up it is stronger.",
        count=len(shown),
    )
    charts = [
        chart(
            title,
            explanation,
            ChartAxis(SUPPORT, is_share=True),
            ChartAxis(title, is_share=name == "confidence"),
            [ChartLine("", support, shown.measure(name), "main", radii)],
        )
        for name, title in (("confidence", CONFIDENCE), ("lift", LIFT))
    ]
    return Charts(charts)


def _found(listing: Listing) -> Section:
    shown = listing[:MOST_RULES]
    counts = zip(shown.measure("support").tolist(), shown.counts().tolist(), strict=True)
    supports = [Cell(share(one), [Message("{count:,} baskets", count=n)]) for one, n in counts]
    cut = first_of(len(shown), len(listing))
    if not isinstance(listing, Rules):
        items = shown.values("items", as_text=True)
        table = TableBlock.of([(Message("Items"), items), (SUPPORT, supports)])
        return Section(Message("Itemsets"), [table, *cut])
    sides = zip(*(shown.values(side, as_text=True) for side in Rules.SIDES), strict=True)
    rules = [Message("If {condition} then {outcome}", condition=a, outcome=b) for a, b in sides]
    confidence, lift = (shown.measure(name).tolist() for name in ("confidence", "lift"))
    columns: list[TableColumn] = [
        (Message("Rule"), [Cell(clauses=[rule]) for rule in rules]),
        (SUPPORT, supports),
        (CONFIDENCE, [Cell(share(one), bar=one) for one in confidence]),
        (LIFT, bar_cells(lift, decimals)),
    ]
    return Section(Message("Rules"), [_scatter(listing), TableBlock.of(columns), *cut])


def listing_page(listing: Listing, command: Sequence[str]) -> Page:
    baskets = listing.mined.baskets
    commonest = baskets.commonest[:MOST_ITEMS].tolist()
    shares = (baskets.counts[commonest] / len(baskets)).tolist()
    items: list[TableColumn] = [
        (Message("Item"), [baskets.names[item] for item in commonest]),
        (SUPPORT, bar_cells(shares, share)),
    ]
    facts: list[Fact] = [(Message("Data"), file_name(path)) for path in baskets.inputs]
    facts.append((Message("Fewest baskets for an itemset"), count(listing.mined.min_count)))
    if isinstance(listing, Rules):
        facts.append((Message("Least confidence"), share(listing.settings.min_confidence)))
    sections = [
        _findings(listing),
        *([_found(listing)] if len(listing) else []),
        Section(Message("The commonest items"), [TableBlock.of(items)]),
        Section(HOW_MADE, [FactsBlock(facts), *command_blocks(command)]),
        Section(Message("Words in this report"), [FactsBlock(_TERMS)]),
    ]
    return Page(Message("Association rules"), Message("Which items go together"), sections)
