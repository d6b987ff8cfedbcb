"""The MySQL export, run on a private server that listens only on a socket in a temporary folder."""

import getpass
import shutil
import subprocess
import tempfile
import time
from datetime import datetime
from pathlib import Path

import pytest

from core.export.sql.query import tree_query
from core.progress import Progress
from tests.engines.cases import NAMES, engine_case, kinds_of

TYPES = {float: "DOUBLE", datetime: "DATETIME(6)", str: "VARCHAR(200)"}

pytestmark = pytest.mark.skipif(not shutil.which("mysqld"), reason="MySQL 8 or later is not on the PATH.")


@pytest.fixture(scope="module")
def mysql():
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder, "socket")
        server = ["mysqld", "--no-defaults", f"--datadir={folder}/data", f"--user={getpass.getuser()}"]
        client = ["mysql", "--no-defaults", f"--socket={socket}", "-uroot", "-BNr", "--default-character-set=utf8mb4"]
        subprocess.run([*server, "--initialize-insecure"], check=True, capture_output=True)

        def run(script):
            done = subprocess.run(client, input=script, capture_output=True, encoding="utf-8")
            assert done.returncode == 0, done.stderr
            return done.stdout.splitlines()

        with subprocess.Popen([*server, f"--socket={socket}", "--skip-networking", "--mysqlx=OFF"]) as process:
            try:
                while not socket.exists() and process.poll() is None:
                    time.sleep(0.2)
                run("CREATE DATABASE test")
                yield run
            finally:
                process.terminate()


def literal(value):
    return "NULL" if value is None else f"_utf8mb4 X'{str(value).encode().hex()}'"


@pytest.mark.parametrize("name", NAMES)
def test_every_row_agrees(mysql, name):
    tried = engine_case(name)
    columns = ", ".join(f"`{column.replace('`', '``')}` {TYPES[kind]}" for column, kind in kinds_of(tried.rows).items())
    values = ", ".join(f"({', '.join(map(literal, row.values()))})" for row in tried.rows)
    query = tree_query(tried.model, "mysql", "data", Progress())
    filling = f"USE test; CREATE TEMPORARY TABLE data ({columns}); INSERT INTO data VALUES {values};"
    answers = mysql(f"{filling} SELECT prediction FROM ({query}) scored;")
    tried.check(answers if tried.model.target.classes else map(float, answers))
