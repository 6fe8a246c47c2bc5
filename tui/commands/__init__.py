"""The batch commands. Each imports the engine when it runs, so that --help is quick.

`main` lists the commands, and each has a file of its name. They share the flags in `reading` and
`tree_options`, and print through `output`.
"""
