"""The dialog in which a node is split by hand, in two or into several bands.

opening     Gathers what the dialog needs in a job, and opens the kind that suits the variable.
cuts        The controls for a number or a date: a field of cuts, and the goodness of every cut.
groups      The controls for categories: a list in which each is sent to a group.
dialog      What both share: the preview, the keys for blanks and bands, and the edit.
captions    Its lines about the goodness, the blanks and the options.
children    Shows the nodes that the split would make.
subject     The node and the variable that it is about, and the search for their best bands.
"""
