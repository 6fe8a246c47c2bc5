"""The small jobs by which the kernels for `growing` and for `optimising` get compiled."""
