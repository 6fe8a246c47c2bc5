"""All that is known about one node, in full."""

from collections.abc import Iterator
from itertools import starmap

import numpy as np
from rich.cells import cell_len
from rich.text import Text

from treewright.engine.exchange.export.paths import known_values
from treewright.engine.exchange.export.wording import child_for_blanks
from treewright.engine.tree.completing.reasons import leaf_reason
from treewright.engine.tree.editing.hand_splits import broken_limit
from treewright.engine.tree.model import Model
from treewright.engine.tree.nodes.splits import Split

from ...language import _, say
from ...themes import Palette
from ..summary import TEST, TRAIN, cut_off_advice
from ..text import bar, count, literal, number, padded, percent
from .branches import listed, rule_text, wording
from .nodes import Nodes

# With more, the chart is ordered by size and comes last, so as not to hide the other facts.
FEW_CLASSES = 4
# A list of categories is cut to this many cells, as the facts are laid out anew for each key.
LONGEST_LIST = 1000


def node_status(nodes: Nodes, node: int) -> list[str]:
    """Say in brief how the node is reached, and why it is a leaf."""
    model = nodes.model
    parts = [_("Node {node}", node=nodes.name(node)), nodes.condition(node, 30)]
    parts += [nodes.strategy.caption(node)] if nodes.strategy else []
    if nodes.is_off(node):
        parts.append(_("its test rows differ by more than chance"))
    elif model and (reason := broken_limit(model, node) or leaf_reason(model, node)):
        parts.append(say(reason))
    elif not node and model and (advice := cut_off_advice(model)):
        return [advice]
    elif not node and len(nodes.rows) > 1:
        parts.append(_("Each box shows the training rows, then the test rows."))
    return [part for part in parts if part]


def node_facts(nodes: Nodes, node: int, styles: Palette, width: int) -> Iterator[Text]:
    """Yield paragraphs that are still to be wrapped. Charts are made for the width."""

    def fact(label: str, value: str) -> Text:
        return Text.assemble((f"{label}: ", styles.dim), value)

    model, name = nodes.model, _("Node {node}", node=nodes.name(node))
    yield Text.assemble(
        (name, styles.heading), "  ", (nodes.condition(node, LONGEST_LIST), styles.accent)
    )
    yield from starmap(fact, nodes.strategy.label_facts(node) if nodes.strategy else ())
    if prediction := nodes.prediction(node):
        yield fact(_("Prediction"), "") + Text(prediction, styles.heading)
    if not np.isnan(nodes.rows[0][node]):
        sets = zip(nodes.rows, (TRAIN, TEST), strict=False)
        yield fact(_("Rows"), ", ".join(f"{count(rows[node])} {say(name)}" for rows, name in sets))
    if model and (reason := leaf_reason(model, node)):
        yield fact(_("Leaf"), say(reason))
    if model and (broken := broken_limit(model, node)):
        yield Text(literal(say(broken)), styles.warning)
    chart = list(_chart(nodes, node, styles, width))
    money = nodes.strategy.money_facts(node) if nodes.strategy else ()
    further = _own_facts(model, node) if model else _foreign_facts(nodes, node)
    facts = list(starmap(fact, [*money, *further]))
    yield from chart + facts if len(nodes.classes) <= FEW_CLASSES else facts + chart


def _foreign_facts(nodes: Nodes, node: int) -> Iterator[tuple[str, str]]:
    yield from ((_("Surrogate"), literal(text)) for text in nodes.surrogates(node))
    if node:
        yield _("Path"), " → ".join(map(nodes.condition, nodes.path(node)[1:]))


def _chart(nodes: Nodes, node: int, styles: Palette, width: int) -> Iterator[Text]:
    """Draw a bar for the training rows and one for the test rows: of each class, or of the mean."""
    figures = nodes.figures(node)
    if nodes.classes:
        present = np.flatnonzero(sum(np.nan_to_num(one[: len(nodes.classes)]) for one in figures))
        if len(present) > FEW_CLASSES:
            present = present[np.argsort(-figures[0][present], kind="stable")]
        names = {label: literal(nodes.classes[label]) for label in present.tolist()}
        scale = 1.0
    else:
        names = {0: _("mean"), 1: _("deviation")}
        scale = float(np.nan_to_num(np.abs(figures)).max()) or 1.0
    show = percent if nodes.classes else number
    sets = [say(name) for name in (TRAIN, TEST)[: len(figures)]]
    set_width = max(map(cell_len, sets))
    name_width = min(max(map(cell_len, names.values()), default=0), width // 3)
    room = max(width - name_width - set_width - 11, 1)
    for place, name in names.items():
        if cell_len(name) > name_width:
            yield Text(name)
            name = ""
        colour = styles.series(place if nodes.classes else 0)
        for index, (set_name, one) in enumerate(zip(sets, figures, strict=True)):
            if not np.isnan(one[place]):
                style = styles.blend(colour, styles.border, 0.45) if index else colour
                yield Text.assemble(
                    padded("" if index else name, name_width),
                    (f" {padded(set_name, set_width)} ", styles.dim),
                    (bar(abs(one[place]) / scale, room), style),
                    f"{show(one[place]):>9}",
                )


def _own_facts(model: Model, node: int) -> Iterator[tuple[str, str]]:
    tree, task = model.shown, model.task
    if split := tree.split(node):
        yield from _split_facts(model, node, split)
    if tree.smoothed is not None and tree.is_smoothed[node]:
        values = tree.smoothed[node]
        shares = (f"{task.classes[at]} {percent(values[at])}" for at in np.argsort(-values))
        smoothed = listed(list(shares)) if task.classes else number(values[0])
        yield _("Smoothed by the optimiser"), smoothed
    if task.classes and not model.settings.has_train_priors:
        order = np.argsort(-tree.probabilities[node], kind="stable")
        pairs = ((task.classes[label], tree.probabilities[node, label]) for label in order)
        chances = listed([f"{name} {number(chance, 3)}" for name, chance in pairs if chance])
        yield _("Probabilities under {priors}", priors=say(model.settings.priors_in_words)), chances
    yield _("Probability of the node"), number(tree.node_probability[node], 3)
    if node:
        yield _("Rule"), literal(rule_text(tree, node, width=LONGEST_LIST))


def _split_facts(model: Model, node: int, split: Split) -> Iterator[tuple[str, str]]:
    task, words = model.task, wording(LONGEST_LIST)
    tree, children = model.shown, model.shown.children(node)
    if len(children) == 2:
        yield _("Goes left"), words.branch(tree, children[0])
    else:
        yield _("Bands"), "; ".join(wording(60).branch(tree, child) for child in children)
    notes = [_("split by hand")] * split.is_manual + [_("approximate")] * split.is_approximate
    yield _("Improvement"), ", ".join([number(tree.improvement(node)), *notes])
    for surrogate in split.surrogates:
        text = words.known(known_values(model.shown, surrogate.condition, True))
        agreement = percent(surrogate.agreement)
        yield _("Surrogate"), _("{text}, agrees on {share}", text=text, share=agreement)
    if len(children) > 2:
        yield _("Blanks"), _("to node {node}", node=int(tree.ids[child_for_blanks(tree, node)]))
        return
    yield _("Blanks"), _("left") if split.missing_go_to_left else _("right")
    if task.criterion == "twoing":
        left, right = map(listed, model.shown.superclasses(node))
        yield _("Superclasses"), f"{{{left}}} | {{{right}}}"
