"""The Check window, in which a fixed tree is judged on other rows.

window    Has the keys that choose the rows, and gives the verdict on them.
tabs      Shows the check's figures.
request   Says which rows those are, and runs the check, without Textual.
"""
