"""The 22 TPC-H queries, in one process and as a command each: Lagoa, DuckDB given the same Parquet files, and stock Spark.

Usage: python3 benchmark/tpch.py [SCALE]
"""

import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Callable, Iterator

from everyday import agree
from harness import CHECKOUT, JAVA, LAGOA, SPARK, STOCK_SPARK_OPTIONS, Run, in_turn, prepare_lagoa, report, timed, warm_and_cold

NEW = "Lagoa, each query new"
AS_THE_COMMAND = [f"@{CHECKOUT}/launcher/command.options"]
# The first pass is never counted. Spark's passes are long enough to warm it in one.
CONTENDERS = {
    "Lagoa": (AS_THE_COMMAND, "lagoa", 4),
    NEW: (AS_THE_COMMAND, "lagoa-new", 4),
    "DuckDB": (AS_THE_COMMAND, "duckdb", 4),
    SPARK: (STOCK_SPARK_OPTIONS, "spark", 2),
}
PEER = r"""
import csv, duckdb, os, re, sys
query = open(sys.argv[1]).read()
for table in set(os.listdir("Tables")) & set(re.findall(r"\w+", query)):
    duckdb.execute(f"CREATE VIEW {table} AS FROM 'Tables/{table}/*.parquet'")
csv.writer(sys.stdout).writerows(duckdb.execute(query).fetchall())"""


@cache
def program() -> list[str]:
    """The generator and the queries are test libraries, so the timing program lies with the tests."""
    core = CHECKOUT / "lagoa-core" / "target"
    goals = ["test-compile", "dependency:build-classpath", "-Dmdep.outputFile=target/test.classpath"]
    subprocess.run(["mvn", "-B", "-q", "-Dquick", "-pl", "lagoa-core", "-am", *goals], cwd=CHECKOUT, check=True, stdout=sys.stderr)
    path = os.pathsep.join([str(core / "test-classes"), str(core / "classes"), (core / "test.classpath").read_text()])
    return ["-cp", path, "dev.lagoa.differential.TpchBenchmark"]


def warm_total(run: Run) -> Run:
    """The sum of each query's median time, with the row counts as the output."""
    seconds, rows = defaultdict(list), {}
    for line in run.output.splitlines():
        passed, query, count, time = line.split()
        rows[query] = count
        if passed != "0":
            seconds[query].append(float(time))
    return Run(sum(map(statistics.median, seconds.values())), run.peak_megabytes, str(rows))


def as_commands(folder: Path) -> dict[str, Run]:
    """The 22 whole processes, summed. No command remembers anything of another, so each query is new."""
    outputs: dict[str, list[list[str]]] = {}

    def all_queries(name: str, run: Callable[[str], Run]) -> Run:
        runs = [run(f"q{number}.sql") for number in range(1, 23)]
        outputs[name] = [each.output.splitlines() for each in runs]
        return Run(sum(each.seconds for each in runs), 0, "")

    def lagoa(environment: dict[str, str]) -> Run:
        command = [LAGOA, "sql", "--lakehouse", ".", "--engine", "duckdb", "--format", "csv", "-f"]
        return all_queries("Lagoa", lambda file: timed([*command, file], folder, environment))

    totals = warm_and_cold(lagoa, {"DuckDB": lambda: all_queries("DuckDB", lambda file: timed([sys.executable, "-c", PEER, file], folder))}, 3)
    for number, (ours, theirs) in enumerate(zip(outputs["Lagoa"], outputs["DuckDB"]), 1):
        # Spark's decimal averages and quotients have six places, and DuckDB's are doubles.
        if not agree(ours[1:], theirs, places=6):
            sys.exit(f"Query {number}: Lagoa gives {ours[:5]}, and DuckDB {theirs[:5]}")
    return totals


@contextmanager
def generated(scale: str = "1") -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        timed([*JAVA, *program(), "generate", name, scale], Path(name))
        yield Path(name)


def in_one_process(folder: Path, *titles: str) -> dict[str, Run]:
    def contender(options: list[str], key: str, passes: int) -> Callable[[], Run]:
        return lambda: warm_total(timed([*JAVA, *options, *program(), key, folder, passes], folder))

    totals = in_turn({title: contender(*CONTENDERS[title]) for title in titles}, 3)
    if len({total.output for total in totals.values()}) > 1:
        sys.exit(f"The row counts differ: {totals}")
    return totals


if __name__ == "__main__":
    prepare_lagoa()
    with generated(*sys.argv[1:]) as lakehouse:
        report("TPC-H, a command each", as_commands(lakehouse))
        report("TPC-H, in one process", in_one_process(lakehouse, *CONTENDERS), "Lagoa")
