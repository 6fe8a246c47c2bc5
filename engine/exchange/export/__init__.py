"""A tree in forms that are not read back: rules, SQL, Python and DOT.

`formats` lists them, with PMML, for the command and the window. `paths` says what a row must
satisfy to reach a node, and `wording` puts that in words for people. `associations` writes
association rules to files. `rules`, `sql`, `python` and `dot` each write their format, and
`heading` is what exported code starts with.

Glossary:
    turn         One way out of a node.
    requirement  What one or more turns ask of one variable.
    clause       A requirement in words, or in SQL.
"""
