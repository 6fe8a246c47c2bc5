"""The Score window, in which a model scores a file.

window  Reads the model and the data, writes the scores, and shows them.
form    Holds the files, and which rows and columns to write.
"""
