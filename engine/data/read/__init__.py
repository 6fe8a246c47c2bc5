"""Reading a file, from its bytes to its cells as they are written.

What a cell means is decided in `values`. This package asks only whether a cell looks like a
number, to tell names from data, and whether a row adds up.

Glossary:
    line     A line of the file, or a row of a sheet, numbered from 1.
    block    Some whole lines, which are parsed together.
    record   The cells of one line, or of several where a quoted cell holds line breaks.
    row      A record that is data.
    head     The first few hundred lines. The dialect and the layout are judged from them alone.
    dialect  How a line is split into cells.
    layout   Where the table starts, and what its columns are called.
    title    A record above the names.
    label    A record right below the names that describes the columns, such as their units.
    note     A record below the data.
    gap      An empty line, or a record without a filled cell.
    value    A number or a date, as against a word.
    ragged   With more or fewer cells than the table's rows have.

Steps, which `tables` runs:
    1. `source` opens a file or a pipe and unpacks it, and `formats` chooses its reader.
       `workbook` turns a sheet into text, once `sheet_xml` has measured it. A `typed_file` goes
       straight to step 7: `parquet`, `arff`, `json_lines`, and the `statistical` formats in
       `stata`, `sas` and `readstat`.
    2. `text` decodes the bytes, and hands them out in blocks.
    3. `dialect` finds the separator, with `spacing` for columns that line up.
    4. `layout` finds the table, with `header` for the names and `labels` for what is below them.
    5. `parser` splits each block into records, once `quotes` has put their quotes in order.
    6. `rows` sets aside the records that are not data, with `pages` for those between the rows
       and `notes` for those at the end.
    7. `gathering` joins the rows or samples them, without the ones that `totals` finds.

`delimited` runs steps 2 to 6. None of them depends on where a block ends.
"""
