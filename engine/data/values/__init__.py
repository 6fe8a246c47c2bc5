"""What the cells of a column mean: numbers, dates or categories.

A column of text goes through three steps:

1. `inferring` surveys all its `cells`, and settles on one `notation`.
2. `applying` reads each cell in that notation, with `numbers` or `dates`. What a cell means then
   depends on that cell and the notation alone.
3. `columns` makes a variable and its encoded values of the result, or `categories` of the texts.

`kinds` says why numbers may be categories all the same, `ordering` gives categories an order, and
`declared` applies a file's value labels. `frames` types a whole table, and `formatting` turns
single values back into text.

Glossary:
    notation    How a column's values are written. It is frozen, and saved in the model.
    marker      A text such as NA or #DIV/0! that is blank among numbers and dates.
    unreadable  Neither a value in the notation, nor blank.
    ambiguous   Having two values, as 1,250 and 01/02/2024 have. The notation chooses between them.
    open        Ambiguous, where the notation does not choose. The user is then asked.
    bound       A number such as <0.4, which counts as 0.4.
    shape       A text with its digits hidden. `shapes` reads all texts of one in one go.
    form        Where a shape has its sign, digits and unit, or its year, month and day.
                Those of dates are in `date_forms`.
    evidence    The decimal mark and the order of dates that some cells leave no doubt of.
    spelling    One way to write a category, such as YES for Yes.
"""
