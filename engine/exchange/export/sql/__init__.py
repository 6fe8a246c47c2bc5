"""A tree as one SELECT statement.

The statement has named steps, and each reads the one before:

cells     Each input column as trimmed text, whatever type a loader gave it.
standard  Categories as their keys, and numbers and dates without training's way of writing them.
prepared  Each input as the number, date or category that the rules compare. NULL is blank.
          With derived columns this step is called inputs, and derived and prepared follow it.
scored    The table's own columns, and the node that one flat CASE finds for each row.

`steps` lists all but the last, whose columns `standardising`, `keys`, `preparing` and `formulas`
write. `conditions` writes the CASE, and `query` puts it all together.
`dialects` holds what differs between databases, and `terms` quotes names and values.
"""
