"""The windows of the app, and the desktop that holds them.

desktop/       The one screen, with the menus and keys that all windows share.
kinds          The table of kinds of window. Windows open each other by these names alone.
opening        Opening a file, or recovered work, in the window that suits it.
builder/       Reading a table, and choosing the settings of a tree.
tree/          Looking at a tree, editing, judging and saving it.
associations/  Finding association rules.
database/      Querying a database.
score/         Scoring a file with a model.
check/         Judging a fixed tree on other rows.
start, validation, console, manual
               The windows that fit in one file each.

A larger window owns a `state` without Textual, and parts that each hold a group of its actions.
"""
