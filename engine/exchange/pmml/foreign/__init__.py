"""Another tool's PMML tree, which Treewright can draw and score with, but not edit.

`reading` turns a document into the ForeignTree of `tree`. A row then takes these steps:

inputs       Each column gets its declared type, and the treatment of missing and invalid values.
expressions  Derived fields are worked out, by `functions` and `patterns`, into `results`.
fields       What the predicates test becomes floats.
routing      The `predicates` send the rows down, by the tree's strategy for missing values.

`values` holds PMML's types, and `elements` reads attributes and refuses what is not supported.
"""
