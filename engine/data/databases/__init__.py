"""Read-only queries, through SQLAlchemy.

`address` says where a database is, and keeps its secrets apart. `statements` lets one query through
and nothing else. `connecting` runs a job on a thread that can be stopped, with what `drivers` and
`sqlite` know of each system. `queries` lists tables and streams results, in which `codes` looks for
text that a file would turn into numbers. `files` tells a SQLite file by its first bytes.
"""
