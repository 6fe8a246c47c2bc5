"""Reading new rows, such as a test file or a file to be scored, as a model's variables.

1. `columns` finds each variable's column by its name.
2. `encoding` reads each cell alone, in the notation that the model recorded, unless an option says
   otherwise. `categories` finds the category that a text means, by the rule in `lexicon`.
   `ordered` reads numbers and dates, and `derived` works out derived columns.
3. `mismatches` counts what did not fit, and refuses a column that is wrong throughout.
   `spans` notes the training values by which a distant column shows.

Other rows may cause a notice or a refusal, but they never change what a cell means.

Glossary:
    like        The variables that new rows are to be read as.
    dialect     A file's separator. Another one suggests another program or country.
    key         A text with tidy spaces and mostly in lower case, by which it is looked up.
    mismatch    Cells that count as blank because the variable cannot hold them.
    wrong kind  A column without one cell of the variable's kind, such as words for numbers.
    distant     A column without one number near the training values.
"""
