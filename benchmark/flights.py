"""The flights job, whole process: two CSV files to tables, a join and an aggregate.

Usage: python3 benchmark/flights.py [ROWS [ROUNDS]]
"""

import json
import math
import os
import shutil
import sys
import tempfile
from pathlib import Path

import flights_data
from harness import ALONE, CHECKOUT, COLD, LAGOA, SPARK, STOCK_SPARK_OPTIONS, Run, in_turn, prepare_lagoa, report, stock_java, timed, warm_and_cold

PROJECT = "sources:\n  flights: data/flights_small.csv\n  airports: data/airports.csv\n"
TOTALS = "SELECT count(*), sum(n), sum(avg_delay), sum(sd_delay), sum(hours) FROM {}"
BUILD = [LAGOA, "build", "--engine", "duckdb"]
ON_SPARK = "Lagoa on Spark"


def write_project(folder: Path, rows: int) -> Path:
    flights_data.write(rows, folder / "data")
    (folder / "tables").mkdir()
    for table in ("legs.sql", "routes.sql"):
        shutil.copy(CHECKOUT / "examples" / "flights" / "tables" / table, folder / "tables")
    (folder / "lagoa.yaml").write_text(PROJECT)
    return folder


def from_scratch(command: list[object], output: Path, environment: dict[str, str] = ALONE) -> Run:
    for earlier in (output, output.parent / "powerbi", output.parent / ".lagoa"):
        shutil.rmtree(earlier, ignore_errors=True)
    return timed(command, output.parent, environment)


def totals(folder: Path, relations: list[str]) -> list[list[float]]:
    script = ";".join(TOTALS.format(relation) for relation in relations)
    return [json.loads(line)["rows"][0] for line in timed([LAGOA, "sql", "--format", "json", script], folder).output.splitlines()]


def check_agreement(folder: Path, relations: list[str]) -> None:
    first, *others = totals(folder, ["routes", *relations])
    for relation, found in zip(relations, others):
        if not all(math.isclose(a, b, rel_tol=1e-9) for a, b in zip(first, found)):
            sys.exit(f"{relation} gives {found}, and Lagoa {first}")


def beside_peers(folder: Path, rounds: int) -> dict[str, Run]:
    def peer(name: str) -> Run:
        return from_scratch([sys.executable, CHECKOUT / "benchmark" / "peers.py", name, folder, folder / name], folder / name)

    peers = {"DuckDB": lambda: peer("duckdb"), "Polars": lambda: peer("polars")}
    medians = warm_and_cold(lambda environment: from_scratch(BUILD, folder / "lakehouse", environment), peers, rounds)
    check_agreement(folder, [f"parquet.`{folder}/{name}/routes.parquet`" for name in ("duckdb", "polars")])
    return medians


def beside_spark(folder: Path, fallback: bool = False) -> dict[str, Run]:
    """Lagoa is cold. With fallback, it also runs with DuckDB switched off."""
    spark = stock_java(CHECKOUT / "benchmark" / "StockFlights.java", folder / "classes", STOCK_SPARK_OPTIONS) + [folder, folder / "spark"]
    on_spark = [LAGOA, "build", "--engine", "spark", "--lakehouse", "fallback"]
    contenders = {COLD: lambda: from_scratch(BUILD, folder / "lakehouse"), SPARK: lambda: from_scratch(spark, folder / "spark")}
    medians = in_turn(contenders | ({ON_SPARK: lambda: from_scratch(on_spark, folder / "fallback")} if fallback else {}), 3)
    check_agreement(folder, [f"delta.`{folder}/spark/routes`"] + ([f"delta.`{folder}/fallback/Tables/routes`"] if fallback else []))
    return medians


def ten_times_over(folder: Path) -> Run:
    """Repeats a built project's flights ten times, and builds them."""
    (groups, rows, *_), = totals(folder, ["routes"])
    flights = folder / "data" / "flights_small.csv"
    once = flights.rename(folder / "once.csv")
    with open(flights, "wb") as out:
        for copy in range(10):
            with open(once, "rb") as lines:
                header = lines.readline()
                out.write(b"" if copy else header)
                shutil.copyfileobj(lines, out)
    os.sync()
    run = from_scratch(BUILD, folder / "lakehouse")
    if totals(folder, ["routes"])[0][:2] != [groups, 10 * rows]:
        sys.exit("Ten times the flights do not give ten times the counts")
    return run


def main(rows: int = 10_000, rounds: int = 3) -> None:
    prepare_lagoa()
    with tempfile.TemporaryDirectory() as name:
        report(f"The flights job, {rows:,} rows", beside_peers(write_project(Path(name), rows), rounds))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
