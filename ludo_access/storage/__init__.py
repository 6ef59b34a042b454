"""The one local file: people, games, results and settings.

Start with `schema`, which declares the tables, and `database`, which runs transactions. Each other
module reads and writes one subject. A function that takes a `Database` is a whole transaction, and
one that takes a connection, named `db`, runs inside its caller's.
"""
