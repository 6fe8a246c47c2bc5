"""A tree as one Python function, which needs nothing beyond the standard library.

`function` writes it. It holds those of the `readers` that its cells need, and the helpers of its
`formulas`. Users' text enters the code only through `repr`, or in comments as printable text.
"""
