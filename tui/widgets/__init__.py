"""The widgets that windows are made of.

window                     The base class of windows, and what they may ask of the desktop.
containers, tabs, labels   Boxes, tabs, captions and titled frames.
bars                       A line of pieces to click, as in the menu bar and the footer.
rows                       A table of any size with a cursor. It draws only what is in view.
grid_view                  The same with selecting, sorting, finding, copying and saving.
bar_table, classification, cell_grid
                           Tables with bars, with a column for each class, and with cells to edit.
sheet, chart               A surface that sends only its changed cells, and charts on it.
fields                     Forms, their fields, and reading a typed number.
dialogs, file_dialogs      Questions to the user.
reporting, sampling        The key that saves a report, and asking for the size of a sample.
classes_tab, class_parameters, weighing
                           Costs, priors and the class of interest: the tab, and what it holds.
money_form                 The fields for the profit and the measures.
data_tab                   A table's rows, with the options for reading it.
"""
