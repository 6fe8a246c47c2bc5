"""Growing small nodes all the way to their leaves, with no Python between the levels."""

from ...arrays import Array, Integers
from ...compiling import kernel
from .dividing import divide_node, part_lists
from .records import Objective, RowData, Scratch, Work
from .search import BEST, search_splits

# In this mode, each node's best split is made at once. Its two children are added to the nodes,
# after the tile's, and are searched in their turn.
TO_THE_LEAVES = -1


@kernel
def search_tile(
    source: RowData,
    objective: Objective,
    work: Work,
    scratch: Scratch,
    spare: Array,
    stop_flag: Array,
    directions: Integers,
    nodes: Array,
    tile: tuple[int, int, int, int],
    mode: int,
    found: Array,
    codes: Integers,
) -> tuple[int, int]:
    """Search a tile's nodes and lists, and return how much of `found` and `codes` was filled.

    All modes share this kernel, as a second one would have to compile the whole search again.
    """
    grows = mode == TO_THE_LEAVES
    first, stop, low, high = tile
    # The newest node is split first, since its rows are still in the processor's cache.
    waiting, depth = scratch.waiting, 0
    made, count, code_count = stop, 0, 0
    while (depth or first < stop) and not (grows and stop_flag[0]):
        if depth:
            depth -= 1
            own = waiting[depth], waiting[depth] + 1, low, high
        else:
            own = first, first + 1 if grows else stop, low, high
            first = own[1]
        splits, new_codes, wanted = found[count:], codes[code_count:], BEST if grows else mode
        filled, used = search_splits(
            source, objective, work, scratch, directions, nodes, own, wanted, splits, new_codes
        )
        if grows and filled:
            parent, children = nodes[own[0] : own[1]], nodes[made : made + 2]
            divide_node(source, objective, work, scratch, parent, splits[:1], new_codes, children)
            if children[0].is_open or children[1].is_open:
                part_lists(work, work, nodes, own, spare, not grows)
            for child in range(made, made + 2):
                waiting[depth] = child
                depth += nodes[child].is_open
            splits[0].first_code = code_count
            made += 2
        count, code_count = count + filled, code_count + used
    return count, code_count
