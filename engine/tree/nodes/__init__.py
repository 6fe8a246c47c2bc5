"""A tree as flat arrays, and what can be read from them.

shape, conditions     the nodes in preorder, and the table of splits that kernels read
splits, category_set  one split as an object, for people and exports
ordered               cuts of ordered categories
placement, tallies    which rows are in which node, and what they add up to
profiles              groups of rows that share a prediction
monotone              where a tree breaks its monotone constraints, and how it may grow
tidy                  where each node stands in a drawing
"""
