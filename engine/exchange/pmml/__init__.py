"""Trees and association rules as PMML, and the trees of other tools read from it.

`tree` writes a tree, with its `fields` and the `derived` fields that read them or compute
`formulas`. `associations` writes association rules. Both write lines of text through `markup`.
`parsing` opens any PMML file safely, and `foreign` makes another tool's tree score rows.
"""
