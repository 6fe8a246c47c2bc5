"""A tree, a validation or association rules as one HTML file, for readers who know none of them.

1. `saving` is the way in. It asks `trees`, `validations` or `associations` for a page.
2. A page is plain data: the sections and blocks in `page` and `tables`, whose text is still
   Messages. A tree's sections come from `findings`, `segments`, `performance`, `checks` and
   `making`, in the words of the `glossary`.
3. `boxes` says what each node shows, in the words of `plain_words`. `picture` lays the boxes out,
   with the widths from `lettering`, and `charts` does the same for curves.
4. `rendering` fills in `templates/`, where all text is translated and then escaped.

A report holds totals and rules. It never holds a row, a folder's name or a reader's notices, which
may quote either.

Glossary:
    segment  A leaf, under the name that a reader knows. It has the leaf's number.
    block    One thing in a section, such as a paragraph, a table or some charts.
    part     As much of a tree as fits on one sheet of A4.
    tip      A box that has no children within its part: a segment, or the top of another part.
"""
