"""Reads and changes a SQLite file behind the bot's back."""

import contextlib
import sqlite3


def sql(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def add_player(path):
    sql(path, "INSERT INTO servers (id, season, secret) VALUES (1, 1, 0)")
    columns = "server_id, user_id, name, joined_at, last_number, captures, energy, energy_at"
    sql(path, f"INSERT INTO players ({columns}) VALUES (1, 1, 'Ana', 0, 0, 0, 0, 0)")
