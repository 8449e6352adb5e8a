"""Runs the flights notebook on Lagoa and on Spark, and fails unless both print the same.

Usage: notebook.py NOTEBOOK URL ORACLE, where ORACLE is "stock", or "off" for the same server with DuckDB off.
"""

import ast
import contextlib
import io
import json
import math
import re
import sys
from collections import Counter
from typing import Any

from pyspark.sql import SparkSession

COLAB_CELLS = ("!apt-get", "findspark", "google.colab")
SESSION_LINE = 'SparkSession.builder.appName("Introducao").getOrCreate()'
QUIET = {"spark.ui.enabled": False, "spark.ui.showConsoleProgress": False}
# The cells whose query fixes no order, and the whole frame of which they show some rows.
UNORDERED = {"by_month_dest.agg": 'by_month_dest.agg(F.stddev("dep_delay"))', "flights_with_airports.show": "flights_with_airports"}


def printed(code: str, names: dict[str, Any]) -> str:
    """What Jupyter would show for the cell: its output, then its last expression's value."""
    body = ast.parse(code).body
    last = body.pop().value if body and isinstance(body[-1], ast.Expr) else ast.Constant(None)
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exec(compile(ast.Module(body, []), "cell", "exec"), names)
        value = eval(compile(ast.fix_missing_locations(ast.Expression(last)), "cell", "eval"), names)
        if value is not None:
            print(value)
    return re.sub(r"<pyspark\S+SparkSession object at \w+>", "<session>", out.getvalue())


def run(cells: list[str], spark: SparkSession) -> tuple[list[str], dict[str, Any]]:
    names: dict[str, Any] = {"given": spark}
    outputs = [printed(cell.replace(SESSION_LINE, "given"), names) for cell in cells]
    spark.catalog.dropGlobalTempView("flights")
    return outputs, names


def rows(grid: str) -> list[tuple[str, ...]]:
    """The lines of an output as cells, with fractions cut to the digits that engines must share."""
    def cut(cell: str) -> str:
        return f"{float(cell):.8e}" if re.fullmatch(r"-?\d+\.\d{9,}", cell) and math.isfinite(float(cell)) else cell

    return [tuple(cut(cell.strip()) for cell in line.split("|")) for line in grid.splitlines() if not line.startswith("+-")]


def main(notebook: str, url: str, oracle: str) -> None:
    with open(notebook, encoding="utf-8") as file:
        code = ["".join(cell["source"]) for cell in json.load(file)["cells"] if cell["cell_type"] == "code"]
    cells = [cell for cell in code if not any(word in cell for word in COLAB_CELLS)]
    assert len(cells) == len(code) - 3 and sum(SESSION_LINE in cell for cell in cells) == 1

    if oracle == "stock":
        spark = SparkSession.builder.master("local[*]").config("spark.sql.ansi.enabled", False).config(map=QUIET).getOrCreate()
    else:
        spark = SparkSession.builder.remote(url).config("spark.lagoa.engine", "spark").create()
    expected, names = run(cells, spark)
    whole = {start: printed(f"{frame}.show(100000)", names) for start, frame in UNORDERED.items()}
    pandas = names["df"]
    spark.stop()

    actual, names = run(cells, SparkSession.builder.remote(url).create())
    assert names["df"].equals(pandas), "toPandas differs"
    # Not the join: airports.csv has backslashes in quotes, which only Spark's reader reads as Spark does.
    for frame in ("flights", "selected2", "flight_counts", UNORDERED["by_month_dest.agg"]):
        assert "DuckDb" in printed(f"{frame}.explain()", names), f"{frame} does not run on DuckDB"
    for cell, ours, theirs in zip(cells, actual, expected):
        start = next((start for start in UNORDERED if start in cell), None)
        if start is None:
            assert rows(ours) == rows(theirs), f"{cell}\n{ours}\n{theirs}"
        else:
            shown = rows(ours)
            assert len(shown) == len(rows(theirs)) and (shown[0], shown[-1]) == (rows(theirs)[0], rows(theirs)[-1])
            assert Counter(shown[:21]) <= Counter(rows(whole[start])), f"{cell}\n{ours}"
    print(f"{len(cells)} cells agree, {sum(a == b for a, b in zip(actual, expected))} to the letter")


if __name__ == "__main__":
    main(*sys.argv[1:])
