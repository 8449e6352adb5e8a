"""The flights job, whole process: two CSV files to tables, a join and an aggregate.

Usage: python3 benchmark/flights.py [ROWS [ROUNDS]]
"""

import json
import math
import shutil
import sys
import tempfile
from pathlib import Path

import flights_data
from harness import CHECKOUT, LAGOA, Run, in_turn, prepare_lagoa, report, stock_java, timed

PROJECT = "sources:\n  flights: data/flights_small.csv\n  airports: data/airports.csv\n"
TOTALS = "SELECT count(*), sum(n), sum(avg_delay), sum(sd_delay), sum(hours) FROM {}"


def write_project(folder: Path, rows: int) -> None:
    flights_data.write(rows, folder / "data")
    (folder / "tables").mkdir()
    for table in ("legs.sql", "routes.sql"):
        shutil.copy(CHECKOUT / "examples" / "flights" / "tables" / table, folder / "tables")
    (folder / "lagoa.yaml").write_text(PROJECT)


def from_scratch(command: list[object], output: Path) -> Run:
    shutil.rmtree(output, ignore_errors=True)
    return timed(command, output.parent)


def check_agreement(folder: Path, relations: list[str]) -> None:
    script = ";".join(TOTALS.format(relation) for relation in relations)
    lines = timed([LAGOA, "sql", "--format", "json", script], folder).output.splitlines()
    first, *others = (json.loads(line)["rows"][0] for line in lines)
    for relation, totals in zip(relations[1:], others):
        if not all(math.isclose(a, b, rel_tol=1e-9) for a, b in zip(first, totals)):
            sys.exit(f"{relation} gives {totals}, and Lagoa {first}")


def main(rows: int = 10_000, rounds: int = 3) -> None:
    prepare_lagoa()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_project(folder, rows)
        spark = stock_java(CHECKOUT / "benchmark" / "StockFlights.java", folder / "classes") + [folder, folder / "spark"]
        contenders = {
            "Lagoa": lambda: from_scratch([LAGOA, "build", "--engine", "duckdb"], folder / "lakehouse"),
            "Spark + Delta": lambda: from_scratch(spark, folder / "spark"),
        }
        medians = in_turn(contenders, rounds)
        check_agreement(folder, ["routes", f"delta.`{folder}/spark/routes`"])
        report(f"The flights job, {rows:,} rows", medians)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
