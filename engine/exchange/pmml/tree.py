"""The selected tree as standard PMML, which an evaluator scores as the engine does."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from ...arrays import Array
from ...data.variables import raw_variables
from ...tree.model import Model
from ...tree.nodes.splits import Split, Threshold
from ...tree.tree import Tree
from ..inputs import inputs_of
from .fields import InputFields, PlainField, compound, stored_type
from .markup import INDENT, block, document, escape, tag


def pmml_lines(model: Model, plain: bool = False) -> Iterator[str]:
    """Yield a file of the selected tree alone, without Treewright's own parts.

    A plain one has no derived fields, for readers that know only the tree.
    """
    # In one list, so that text which XML cannot hold is refused before the first line.
    return document(f"A CART tree. Leaves: {model.leaves}", list(model_lines(model, plain)))


def model_lines(model: Model, plain: bool = False) -> Iterator[str]:
    """Yield the DataDictionary and the TreeModel."""
    task, records = model.task, model.shown.conditions.records
    columns = {variable.name for variable in raw_variables(model.needed_variables)}
    taken = {*columns, task.target.name}

    def new_name(name: str) -> str:
        while name in taken:
            name += "_"
        taken.add(name)
        return name

    inputs = InputFields(new_name)
    for name, given in inputs_of(model).items():
        if plain:
            inputs.add_plain(
                given, records["threshold"][records["variable"] == task.index_of(name)]
            )
        else:
            inputs.add(given)
    fields, derivations = inputs.declared, inputs.derivations
    # The target's values are exactly the classes. A formula may read its column, under its name.
    name = new_name(task.target.name) if task.target.name in columns else task.target.name
    target = PlainField(
        replace(task.target, name=name, spellings={}), stored_type(task.target), "asIs"
    )
    yield from block(
        "DataDictionary",
        *(field.declaration() for field in (*fields.values(), target)),
        numberOfFields=len(fields) + 1,
    )
    yield from block(
        "TreeModel",
        block(
            "MiningSchema",
            (field.use("active") for field in fields.values()),
            # PMML 4.2 renamed this to "target", which partykit does not know.
            target.use("predicted"),
        ),
        block("Output", _outputs(model, target, new_name)),
        block("LocalTransformations", derivations) if derivations else (),
        _nodes(model.shown, inputs.tested, target, plain),
        functionName="regression" if task.is_regression else "classification",
        algorithmName="CART",
        splitCharacteristic="binarySplit",
        missingValueStrategy="defaultChild",
    )


def _outputs(model: Model, target: PlainField, new_name: Callable[[str], str]) -> Iterator[str]:
    def output(name: str, is_number: bool, data_type: str, **what: str) -> str:
        optype = "continuous" if is_number else "categorical"
        return tag("OutputField", name=name, optype=optype, dataType=data_type, **what)

    classes = target.values(target.variable.categories)
    for value in classes:
        name = new_name(f"probability({value})")
        yield output(name, True, "double", feature="probability", value=value)
    yield output(node := new_name("node"), False, "string", feature="entityId")
    # Where there are outputs, pypmml gives only those.
    yield output(new_name("prediction"), not classes, target.data_type, feature="predictedValue")
    for name, texts in model.segment_columns.items():
        yield from block(
            "OutputField",
            _by_leaf(model.shown, node, texts),
            name=new_name(name),
            optype="categorical",
            dataType="string",
            feature="transformedValue",
        )


def _by_leaf(tree: Tree, node_field: str, texts: Array) -> Iterator[str]:
    """Look up the text of a row's leaf. Where the leaf has none, the result is missing."""
    pairs = zip(tree.ids[tree.leaves].tolist(), texts[tree.leaves], strict=True)
    rows = [f"<row><leaf>{leaf}</leaf><text>{escape(t)}</text></row>" for leaf, t in pairs if t]
    return block(
        "MapValues",
        tag("FieldColumnPair", field=node_field, column="leaf"),
        # JPMML refuses a table without rows, and no node has the id 0.
        block("InlineTable", rows or "<row><leaf>0</leaf><text>-</text></row>"),
        outputColumn="text",
        dataType="string",
    )


def _predicate(split: Split, goes_left: bool, fields: dict[str, PlainField]) -> list[str]:
    condition = split.condition
    parts_off_blanks = isinstance(condition, Threshold) and condition.cut == math.inf
    if parts_off_blanks and not split.surrogates and not split.missing_go_to_left:
        return [fields[condition.variable].simple("isNotMissing" if goes_left else "isMissing")]
    chain = [condition, *(surrogate.condition for surrogate in split.surrogates)]
    return compound("surrogate", [fields[each.variable].test(each, goes_left) for each in chain])


def _nodes(
    tree: Tree, fields: dict[str, PlainField], target: PlainField, plain: bool
) -> Iterator[str]:
    classes = list(map(escape, target.values(tree.task.classes)))
    ids, depths = tree.ids.tolist(), tree.depth.tolist()
    scores = [classes[each] if classes else repr(each) for each in tree.prediction.tolist()]
    counts, probabilities = tree.train.counts, tree.probabilities.clip(0, 1)
    sizes = [f' recordCount="{_count(weight)}"' for weight in tree.train.weight.tolist()]
    if plain and classes:
        # Where a node has a count, sklearn-pmml-model ignores its score for its commonest class.
        is_commonest = (counts.argmax(axis=1) == tree.prediction).tolist()
        sizes = [size * is_kept for size, is_kept in zip(sizes, is_commonest, strict=True)]
    predicates = {0: [tag("True")]}
    for node, depth in enumerate(depths):
        margin, default = INDENT * depth, ""
        if split := tree.split(node):
            left, right = node + 1, int(tree.right[node])
            predicates[left] = _predicate(split, True, fields)
            predicates[right] = _predicate(split, False, fields)
            default = f' defaultChild="{ids[left if split.missing_go_to_left else right]}"'
        yield f'{margin}<Node id="{ids[node]}" score="{scores[node]}"{sizes[node]}{default}>'
        for line in predicates.pop(node):
            yield margin + INDENT + line
        if classes:
            figures = zip(classes, counts[node].tolist(), probabilities[node].tolist(), strict=True)
            for name, count, probability in figures:
                yield (
                    f'{margin}{INDENT}<ScoreDistribution value="{name}" '
                    f'recordCount="{_count(count)}" probability="{probability!r}"/>'
                )
        following = depths[node + 1] if node + 1 < len(depths) else 0
        for level in range(depth, following - 1, -1):
            yield INDENT * level + "</Node>"


def _count(weight: float) -> str:
    return repr(weight).removesuffix(".0")
