"""DuckDB, set up to read one local file or folder and to reach nothing else."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import duckdb

Connection = duckdb.DuckDBPyConnection
Error = duckdb.Error


def literal(text: object) -> str:
    """Any text as an SQL string. Doubling a quote is the only escape that SQL has."""
    return "'" + str(text).replace("'", "''") + "'"


def struct(fields: Iterable[tuple[str, str]]) -> str:
    return "{" + ", ".join(f"{literal(name)}: {literal(value)}" for name, value in fields) + "}"


def is_plain_path(path: Path) -> bool:
    """Whether DuckDB takes the path as it is. It has no way to turn patterns off."""
    return path.as_posix().isprintable() and set(path.as_posix()).isdisjoint("*?[\\")


def connect(path: Path, *, has_threads: bool = True) -> Connection:
    connection = duckdb.connect(
        config={
            **({} if has_threads else {"threads": 1}),
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            # It would trust a Parquet file's least and greatest values, which leave NaN out.
            "disabled_optimizers": "statistics_propagation",
            # Otherwise it may spill into the working folder.
            "temp_directory": "",
        }
    )
    allowed = "allowed_directories" if path.is_dir() else "allowed_paths"
    connection.execute(
        f"SET {allowed} = [{literal(path)}]; SET enable_external_access = false;"
        "SET enable_progress_bar = false; SET lock_configuration = true"
    )
    return connection


def fetch(connection: Connection, sql: str) -> list[tuple[Any, ...]]:
    try:
        return connection.execute(sql).fetchall()
    except RuntimeError as error:
        # DuckDB wraps Ctrl-C, which must not pass for a fault in the file.
        if isinstance(error.__cause__, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        raise
