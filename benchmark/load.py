"""Loading one CSV file, whole process, beside DuckDB's own copy of it to Parquet.

The rows are the synthetic flights with a fare and a city added, so that the Brazilian form (semicolons, 1.234,56,
Windows-1252) has decimals and accents to read.

Usage: python3 benchmark/load.py [ROWS [ROUNDS]]
"""

import json
import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import flights_data
from harness import CHECKOUT, LAGOA, Run, in_turn, prepare_lagoa, report, stock_java, timed

CITIES = ["São Paulo", "Brasília", "Recife", "Belém", "Curitiba", "Maceió", "Rio de Janeiro", "Salvador"]
BRAZILIAN_MARKS = str.maketrans(",.", ".,")
TOTALS = """
SELECT count(*), sum(dep_delay), count(air_time), sum(CAST(fare AS decimal(18,2))), count(DISTINCT tailnum),
  count(CASE WHEN city = 'São Paulo' THEN 1 END)
FROM {}"""


def write_files(folder: Path, rows: int) -> None:
    flights_data.write(rows, folder)
    rng = random.Random(flights_data.SEED)
    extras = [(rng.randrange(5_000, 400_000) / 100, rng.choice(CITIES)) for _ in range(100_000)]
    clean_ends = [f",{fare:.2f},{city}\n" for fare, city in extras]
    brazilian_ends = [f";{fare:,.2f}".translate(BRAZILIAN_MARKS) + f";{city}\r\n" for fare, city in extras]
    with (
        open(folder / "flights_small.csv") as flights,
        open(folder / "clean.csv", "w", encoding="utf-8", newline="") as clean,
        open(folder / "brazilian.csv", "w", encoding="cp1252", newline="") as brazilian,
    ):
        header = flights.readline().strip() + ",fare,city"
        clean.write(header + "\n")
        brazilian.write(header.replace(",", ";") + "\r\n")
        while lines := flights.readlines(1 << 22):
            text = "".join(lines)
            picks = rng.choices(range(len(extras)), k=len(lines))
            clean.write("".join([line + clean_ends[n] for line, n in zip(text.splitlines(), picks)]))
            brazilian.write("".join([line + brazilian_ends[n] for line, n in zip(text.replace(",", ";").splitlines(), picks)]))
    (folder / "flights_small.csv").unlink()


def load(folder: Path, table: str) -> Run:
    shutil.rmtree(folder / "lakehouse" / "Tables" / table, ignore_errors=True)
    return timed([LAGOA, "load", "--engine", "duckdb", f"{table}.csv"], folder)


def check_agreement(folder: Path) -> None:
    relations = [f"parquet.`{folder}/copy.parquet`", "clean", "brazilian"]
    script = ";".join(TOTALS.format(relation) for relation in relations)
    lines = timed([LAGOA, "sql", "--format", "json", script], folder).output.splitlines()
    totals = [json.loads(line)["rows"] for line in lines]
    if totals != [totals[0]] * len(relations):
        sys.exit(f"The tables differ: {dict(zip(relations, totals))}")


def main(rows: int = 10_000_000, rounds: int = 3) -> None:
    prepare_lagoa()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_files(folder, rows)
        duckdb = stock_java(CHECKOUT / "benchmark" / "StockCopy.java", folder / "classes")
        statements: list[float] = []

        def copy() -> Run:
            (folder / "copy.parquet").unlink(missing_ok=True)
            run = timed(duckdb + ["clean.csv", "copy.parquet"], folder)
            statements.append(float(run.output))
            return run

        contenders = {
            "DuckDB": copy,
            "Lagoa, clean": lambda: load(folder, "clean"),
            "Lagoa, Brazilian": lambda: load(folder, "brazilian"),
        }
        medians = in_turn(contenders, rounds)
        check_agreement(folder)
        report(f"Loading {rows:,} rows", medians, base="DuckDB")
        print(f"\nDuckDB's statement alone took {statistics.median(statements):.2f} s.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
