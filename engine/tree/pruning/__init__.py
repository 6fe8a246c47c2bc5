"""Cost-complexity pruning: the sequence of subtrees, and what each costs on held-out rows.

`sequence` finds the subtrees and chooses among them, and `uncertainty` tells how sure their test
costs are.
"""
