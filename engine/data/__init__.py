"""From a file, database or DataFrame to typed columns.

1. `read` finds the table in a file, and gives its cells as they are written. `databases` saves the
   result of a query as such a file.
2. `values` infers a notation for each training column, and reads every cell in it.
3. `preparing` applies the user's blanks and orders, and derives columns from `expressions`.
4. `roles` chooses the target and the predictors, and sets `identifiers` aside.
5. `match` reads test rows and new rows as the variables of a model.

`names` finds columns by what users type, `summary` describes them, and `writing` saves rows.
`limits` says how large a table may be.

Glossary:
    table     A DataFrame, with its notices and its origin.
    origin    The file that a table came from, and how it was read.
    sample    The rows that `sampling` draws at random, to stand in for all.
    options   What the user says about reading a file.
    choices   What the user says about the roles and kinds of its columns.
    variable  A column's name, kind, categories and notation. A model keeps these.
    column    A variable with a float for each row. NaN is blank.
"""
