"""Pure functions from engine results to text, shared by commands and screens.

Most files are named after the result that they show, such as `gains`, `check` or `segments`, and
`tree` has the drawing and the outline. These serve all of them:

text, money  users' values, numbers and amounts as text that is safe to show
grid         a table that commands print and screens scroll
series       what a chart is given to draw. `charts` fills it in for a model
summary      a model in two lines, and the names of its sets of rows

`printouts` is what `build` and `validate` print, and `model_views` is what `show` prints.
"""
