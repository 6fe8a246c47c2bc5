"""What a model says about its tree, beside the splits and the predictions.

money          the measures and the profit in each node
labels         the names, decisions and notes on nodes
distributions  how each variable was spread over the training rows
verdict        how well the tree predicts, beside how well one would do without it
traps          signs that its figures are too good to be true
as_dicts       the nodes and the pruning steps as JSON
"""
