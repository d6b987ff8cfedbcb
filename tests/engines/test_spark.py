"""The Spark export, run in a local session on the loopback address."""

import json
from datetime import datetime

import pytest

from core.export.sql.query import tree_query
from core.progress import Progress
from tests.engines.cases import NAMES, engine_case, kinds_of


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    from pyspark.sql import SparkSession

    options = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        session = SparkSession.builder.master("local[1]").config(map=options).getOrCreate()
    yield session
    session.stop()


@pytest.mark.parametrize("name", NAMES)
def test_every_row_agrees(spark, name, tmp_path):
    from pyspark.sql import types

    tried, file = engine_case(name), tmp_path / "rows.json"
    kinds = {float: types.DoubleType(), datetime: types.TimestampNTZType(), str: types.StringType()}
    schema = types.StructType([types.StructField(column, kinds[kind]) for column, kind in kinds_of(tried.rows).items()])
    file.write_text("\n".join(json.dumps(row, default=datetime.isoformat) for row in tried.rows))
    spark.read.json(str(file), schema, mode="FAILFAST").createOrReplaceTempView("data")
    tried.check(line[-1] for line in spark.sql(tree_query(tried.model, "spark", "data", Progress())).collect())
