"""Growing, pruning and editing trees.

`settings` describes each setting, and `setting_kinds` and `setting_entries` check their values.
`build` takes these steps under them:

1. `training` chooses and encodes the rows, and `task` works out the priors and costs.
2. `learning` grows a `tree` with `growth` and `kernels`, and finds its sequence with `pruning`.
3. `completing` judges each step on the test rows or the `folds`. If asked, it then has
   `optimising` find a better tree of the same size.

The result is a `model`. It is a `predictor`, which gives each row one of its `outcomes`.

nodes       the arrays that a tree is made of, and one split as an object
describing  what a model says about its tree: money, labels, its verdict and warnings
editing     makes one model from another, and remembers them for undo
bands       splits a node several ways
strategy    changes a model's money and decisions
study       looks into one node
warm_up     the jobs that compile the kernels

Glossary:
    full tree  The tree as it was grown or edited.
    sequence   Its subtrees from largest to smallest, one for each step of pruning.
    shown      The selected subtree, which is the one that predicts.
    node       An index in preorder, which changes with pruning. A node's id does not.
    chain      The binary splits that store one split into bands. The later ones `continue` it.
    tally      What the rows of each node add up to.
    profiles   Groups of rows that share a prediction, from which every measure is worked out.
    held out   Left out of a fold's tree, and then predicted by it.
"""
