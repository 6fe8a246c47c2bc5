"""Expressions: the small part of SQL in which derived columns and filters are written.

1. `parsing` has sqlglot parse the text, and refuses by name what its `words` lack.
2. `binding` checks the types, and gives a tree of `nodes`. `leaves` finds its columns and
   constants, and `texts` the categories that it needs.
3. `evaluating` computes such a tree on columns. The exports write it as SQL, PMML and Python.

Nothing that was typed is ever run as code. A tree holds only names, constants and the operations
that `nodes` lists. Each error, from `mistakes`, knows its place in the text.

Glossary:
    value       A node that gives a number, a date or a text for each row, or a blank.
    condition   A node that holds of a row, or does not. With a blank, a comparison does not hold.
    formula     A tree with its text and its sources. A derived variable keeps one.
    source      A column of the raw table that a formula reads.
"""
