"""The PostgreSQL export, run on a private server that listens only on a socket in a temporary folder."""

import csv
import io
import os
import shutil
import subprocess
import tempfile
from datetime import datetime
from pathlib import Path

import pytest

from core.export.sql.query import tree_query
from core.progress import Progress
from tests.engines.cases import NAMES, engine_case, kinds_of

TYPES = {float: "DOUBLE PRECISION", datetime: "TIMESTAMP", str: "TEXT"}


@pytest.fixture(scope="module")
def psql():
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    assert initdb, "PostgreSQL is not installed: run tests/engines/run."
    programs, owner = Path(initdb).resolve().parent, "postgres" if os.geteuid() == 0 else None  # It refuses root.
    with tempfile.TemporaryDirectory() as folder:
        if owner:
            shutil.chown(folder, owner)

        def run(program, *arguments, text=None):
            done = subprocess.run(
                [programs / program, *arguments],
                input=text,
                capture_output=True,
                encoding="utf-8",
                user=owner,
                cwd=folder,
            )
            assert done.returncode == 0, done.stderr
            return done.stdout

        run("initdb", "-D", "data", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync", "-U", "test")
        run("pg_ctl", "-D", "data", "-l", "log", "-o", f"-k {folder} -p 5432 -c listen_addresses=''", "start")
        try:
            flags = [
                "-h",
                folder,
                "-p",
                "5432",
                "-U",
                "test",
                "-d",
                "postgres",
                "-Xqt",
                "--csv",
                "-v",
                "ON_ERROR_STOP=1",
            ]
            yield lambda script: list(csv.reader(io.StringIO(run("psql", *flags, text=script))))
        finally:
            run("pg_ctl", "-D", "data", "stop")


def quoted(value, mark="'"):
    return "NULL" if value is None else mark + str(value).replace(mark, mark * 2) + mark


@pytest.mark.parametrize("name", NAMES)
def test_every_row_agrees(psql, name):
    tried = engine_case(name)
    columns = ", ".join(quoted(column, '"') + " " + TYPES[kind] for column, kind in kinds_of(tried.rows).items())
    values = ", ".join(f"({', '.join(map(quoted, row.values()))})" for row in tried.rows)
    query = tree_query(tried.model, "postgres", "data", Progress())
    lines = psql(f"CREATE TEMP TABLE data ({columns}); INSERT INTO data VALUES {values}; {query};")
    tried.check(line[-1] if tried.model.target.classes else float(line[-1]) for line in lines)
