"""A tree as a `drawing` of `boxes`, an `outline` and a `map`, and one node's `facts` in full.

They all ask `nodes` what to say, which serves our own trees and other tools' alike. `branches`
words the conditions, and `strategy` the money and the decisions.
"""
