"""The stored formats. SQLite's migrations define them, and a test holds PostgreSQL's to those."""

import sqlite3
from contextlib import closing
from graphlib import TopologicalSorter
from importlib.resources import files
from typing import NamedTuple


class Table(NamedTuple):
    """`generated_key` is the column to which the database gives a new ID, if there is one."""

    name: str
    columns: list[str]
    generated_key: str | None


def bundled_migrations() -> list[str]:
    """Returns SQLite's migration scripts in order. The first makes format 1."""
    return [*scripts_in("migrations").values()]


def current_format() -> int:
    return len(bundled_migrations())


def scripts_in(path: str) -> dict[int, str]:
    """Maps each format to the script that makes it, whose name begins with that number."""
    folder = files("bot.db").joinpath(path)
    names = sorted(entry.name for entry in folder.iterdir() if entry.name.endswith(".sql"))
    return {int(name.partition("_")[0]): (folder / name).read_text("utf-8") for name in names}


def tables_of(version: int) -> list[Table]:
    """Returns a format's tables, each after those that it refers to."""
    with closing(sqlite3.connect(":memory:")) as model:
        for script in bundled_migrations()[:version]:
            model.executescript(script)

        def column(sql: str, *parameters: str) -> list[str]:
            return [value for (value,) in model.execute(sql, parameters)]

        def table(name: str) -> Table:
            columns = "SELECT name FROM pragma_table_info(?)"
            keys = column(f"{columns} WHERE pk", name)
            integers = column(f"{columns} WHERE type = 'INTEGER'", name)
            is_generated = len(keys) == 1 and keys[0] in integers
            return Table(name, column(columns, name), keys[0] if is_generated else None)

        names = "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'sqlite_sequence'"
        parents = 'SELECT "table" FROM pragma_foreign_key_list(?)'
        order = TopologicalSorter({name: column(parents, name) for name in column(names)})
        return [table(name) for name in order.static_order()]
