"""The compiled loops that grow trees, route rows through them and prune them.

One level of a tree takes these steps, which `growth/workspace.py` shares among threads:

1. `sorting` has sorted each variable once, before the first level.
2. `statistics` sums the target over each node's rows.
3. `search` finds each node's best split, with `cuts` for ordered variables and `subsets` for
   categories. Both score by `criteria`, and take only what `constraints` allows.
4. `surrogates` finds other splits that can stand in for it where a value is blank.
5. `routing` gives each row a side, and `dividing` parts the rows and the sorted lists.

Once a level's nodes are small, `branches` repeats steps 2, 3 and 5 for them down to the leaves.
`nodes` and `held_rows` work on the finished tree, `records` lays out the memory, and `prefetching`
hides the wait for it. docs/split-search.md derives the bounds by which the search passes over most
cuts.

span          A node's rows lie side by side in every array of the workspace, from `start` on.
position      A row's place within its span. Splitting renumbers the rows, so that whatever a scan
              looks up about a node is close together in memory.
list          For one variable, a span's entries in the order of their values, blanks last.
entry         A rank, which rises and ties as the values do (high half), with its row's flag and
              position (low half). So `b > a | LOW_HALF` says that b has a greater value than a.
flag          A bit set on rows of the second class. Two unweighted classes are counted from it.
stats         The sufficient statistics of the target in a node: the weight of each class that is
              present or, for a numeric target, the weight and the weighted deviation from the mean.
contribution  What a row adds to the stats. With two stats it is one number for each. With more,
              it is the index of the row's stat, and the row's weight.
mass          Weight times its class's factor, which is the prior over the class's weight: p(j,t).
residual      What the left side holds of a stat, less its expected share of the node's.
cut           A place in a list between two different values, given as the entries on its left.
block         A run of BLOCK entries. A scan passes over it whole if no cut in it can win.
group         The rows of one category in a node.
rate          A node's weighted share of the second class, or its mean. Constraints may bound it.
to_beat       The improvement that a split has to exceed to become the best so far.
"""
