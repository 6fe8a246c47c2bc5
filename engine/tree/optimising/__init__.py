"""Finding a better tree than greedy growing does, with no more leaves.

`optimiser.Optimiser` takes these steps. docs/optimising.md gives the reasons and the gains.

1. `teacher` boosts small trees on the training rows, into a model too large to read.
2. `made_up` adds rows that are like the real ones, and `lesson` has the teacher label them all.
3. `searching` finds the tree that loses least on the lesson, by `refitting` and `rollouts`.
4. `optimiser` counts the real rows in that tree, and smooths the values that its nodes predict.

Every split is found by the engine's own search, which `stand_ins` sets to work on other targets.
`limits` keeps the tree within the settings, and `standing` holds the figures by which the result is
judged. Nothing here knows the Model: `completing.optimised` and `editing.optimising` bring it.

teacher     The boosted model. Its held-out figure is the ceiling.
member      One of the boosted models that the teacher averages.
lesson      The real and the made-up rows, with the teacher's labels.
contribution
            What a row of the lesson adds to the sums of each node that it passes.
candidate   A tree or a branch, with its loss on the lesson.
budget      The most leaves that the result may have.
hand nodes  The nodes down to the last splits made by hand, and their children. They stay.
rollout     A split with a greedy branch below it, pruned to the budget.
"""
