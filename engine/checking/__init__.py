"""Judging a fixed tree on other rows, alone or beside other trees.

1. `reference` takes from a model what training leads one to expect.
2. `rows` reads a file or a DataFrame in chunks, and finds each row's leaf. `selection` picks the
   rows that are wanted, and finds their periods.
3. `counts` adds them up, in memory that does not grow with the rows. `database` gets the same
   counts from a server, by the query that `counting_sql` writes. Where a model's rows come in
   groups, `groups` finds how large those of the new rows are.
4. `judging` turns counts into the `result`, with the formulas in `figures`, and `verdict` puts
   that in words.

`check` and `comparing` are the ways in, and `comparison` holds what the second finds.

Glossary:
    PSI        The population stability index, which says how far some shares have moved.
    off        A leaf whose rate differs from its training rate by more than chance.
    rate       The share of one class or, for a numeric target, its mean.
    period     The rows that share a value of one column, or a month of a date.
    judged     The rows that have a target.
    swap set   The rows on which two trees decide differently.
"""
