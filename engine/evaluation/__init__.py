"""How good a tree is.

validation    cross-validates the whole build, beside the `linear` baseline
measures      the classification table, the ROC curve and the errors of a regression
gains         which leaves hold a class, richest first
segments      the leaves best first, and what each decision adds up to
differences   which leaves differ between two sets of rows by more than chance
importance    how much each variable matters
statistics    each variable's figures, in all rows or in one node
scored_rows   each training or test row with its prediction
"""
