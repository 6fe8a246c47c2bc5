"""Cross-validation: the folds that test a pruning sequence, and the machines that run them.

`held_out` grows and tests each fold's tree. `running` shares the folds among threads, or hands
them to an executor such as that of a Dask `cluster`.
"""
