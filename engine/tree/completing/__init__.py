"""What a build or an edit does with a model once its tree has grown.

testing    judges each step of pruning, on the test rows or by cross-validation
optimised  puts a better tree in its place, which the package `optimising` finds
reasons    says why a node is a leaf, or why the whole tree is only its root
"""
