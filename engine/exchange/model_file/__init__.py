"""A model as one PMML file. docs/pmml.md describes the format.

`save` writes the file and `load` opens it. `sections` builds a Model from sections in the current
format, and `migrations` brings those of an earlier format up to it first.

Glossary:
    standard part  The selected tree as plain PMML, which any evaluator can score.
    section        A named piece of JSON in `extensions`. Together they hold the whole model.
    format         The number of the sections' layout. A later one is refused.
"""
