"""The losses of held-out rows, as one step of pruning after another moves them up the tree."""

from ...arrays import Floats, Integers
from ...compiling import kernel


@kernel
def move_rows(
    spans: Integers,
    outcomes: Floats,
    is_numeric: bool,
    target: Floats,
    mass: Floats,
    groups: Integers,
    class_masses: Floats,
    losses: Floats,
    totals: Floats,
    changes: Floats,
) -> None:
    """Give the rows of each node in turn their loss there, and keep each group's total up to date.

    `spans` has each node's first row, its size and its step. `outcomes` has its prediction, or its
    loss for each class. `changes` gets, by step, the change in the sum of the squared totals, and
    then in the sum of their products with each column of `class_masses`.
    """
    for node in range(len(spans)):
        start, step = spans[node, 0], spans[node, 2]
        for row in range(start, start + spans[node, 1]):
            if is_numeric:
                loss = mass[row] * (target[row] - outcomes[node, 0]) ** 2
            else:
                loss = mass[row] * outcomes[node, int(target[row])]
            group, change = groups[row], loss - losses[row]
            changes[step, 0] += change * (2 * totals[group] + change)
            for label in range(class_masses.shape[1]):
                changes[step, 1 + label] += change * class_masses[group, label]
            losses[row] = loss
            totals[group] += change
