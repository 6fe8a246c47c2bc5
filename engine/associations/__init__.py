"""Association rules, by Apriori.

1. `sources`, `layouts`, `from_tables` and `wide_tables` turn a file or a table into `baskets`.
2. `apriori` finds the frequent itemsets level by level, and `itemsets` keeps the kind asked for.
3. `rules` parts each itemset into the two sides of its rules.

`listing` is what both results have in common, `settings` holds the settings of each step, and `api`
is the way in from Python. `kernels` has the compiled loops, and `warm_up` compiles them.

basket      One transaction: a set of items.
tid list    The baskets that hold an item, in rising order.
support     The share of the baskets that hold an itemset. Their number is its count.
closed      An itemset is closed if no longer one has the same count.
maximal     An itemset is maximal if no longer one is frequent.
antecedent  The if side of a rule.
consequent  The then side of a rule.
lattice     All the frequent itemsets, each linked to its subsets.
cover       One bit for each basket, set where the basket holds an itemset.
"""
