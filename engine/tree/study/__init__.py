"""Looking into one node, for the splitting centre.

node_study         how each variable, cut and set of categories would split the node
held_out_goodness  how much of a split's improvement holds on rows that did not choose it
stability          how often the same split wins on resamples of the node's rows
"""

from .node_study import CategoryFigures, Curve, Goodness, NodeStudy

__all__ = ["CategoryFigures", "Curve", "Goodness", "NodeStudy"]
