"""The rows that a tree learns from and is tested on: choosing, encoding and sampling them.

row_rules   says which rows are kept, which test the tree, and which stay together
examples    turns tables into training and test sets, with the `amounts` for money
sampling    draws test samples and folds
likeness    measures how alike in their target the rows of one category or group are
dataset     holds the rows as the kernels take them
"""
