"""The Builder, in which a table is read and the settings of a tree are chosen.

Imports point down this list.

window            Makes the rest, passes on what the user changes, and keeps the settings.
building          The actions that build and validate.
parts             The other actions: the files, and the Algorithm and Priors menus.
loading           Reading the table, the test file and a model's settings, in jobs.
validating        The dialog that asks how to validate.
panels            The tabs, and how they follow the state.
model_tab, variables_tab, money_tab, target_field
                  Three of those tabs, and the field in which typing finds a column.
roles             The keys of the Variables tab, as edits of the choices.
prepare_tab       Derived columns, filters, groups, blanks and orders.
expression_dialog, order_dialog
                  Its two dialogs.
steps, completing Those as edits of the choices, and the words that an expression may go on with.
trial             What an expression gives while it is typed. It needs the engine.
state             The file, the table and the costs and priors, without Textual.
overview          What is shown of a table under the user's choices. It needs the engine.

The engine is imported only inside jobs, so that the window is painted first.
"""
