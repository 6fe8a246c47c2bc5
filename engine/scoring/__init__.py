"""Scoring a file with a model, be it Treewright's or another tool's.

`score_file` reads the file a chunk at a time and writes one line for each row. A row points to one
of the model's outcomes, and `performance` compares those with the target, where the file has it.
`ordering` sorts the lines without holding them in memory.

Glossary:
    outcome      All that a model says about a row: prediction, probabilities and node.
    remarks      What scoring has to report, such as categories that are new to the model.
    performance  How well the scores match the target.
"""
