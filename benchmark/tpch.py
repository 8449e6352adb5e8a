"""The 22 TPC-H queries, warm: Lagoa, DuckDB given the same Parquet files, and stock Spark + Delta.

Usage: python3 benchmark/tpch.py [SCALE]
"""

import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Callable

from harness import CHECKOUT, JAVA, STOCK_SPARK_OPTIONS, Run, in_turn, report, timed

NEW = "Lagoa, each query new"
AS_THE_COMMAND = [f"@{CHECKOUT}/launcher/command.options"]
# The first pass is never counted. Spark's passes are long enough to warm it in one.
CONTENDERS = {
    "Lagoa": (AS_THE_COMMAND, "lagoa", 4),
    NEW: (AS_THE_COMMAND, "lagoa-new", 4),
    "DuckDB": (AS_THE_COMMAND, "duckdb", 4),
}
SPARK = (STOCK_SPARK_OPTIONS, "spark", 2)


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


def measure(scale: str = "1") -> dict[str, Run]:
    timing = program()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        timed([*JAVA, *timing, "generate", folder, scale], folder)

        def contender(options: list[str], key: str, passes: int) -> Callable[[], Run]:
            return lambda: warm_total(timed([*JAVA, *options, *timing, key, folder, passes], folder))

        totals = in_turn({title: contender(*how) for title, how in CONTENDERS.items()}, 3)
        totals |= in_turn({"Spark + Delta": contender(*SPARK)}, 1)
    if len({total.output for total in totals.values()}) > 1:
        sys.exit(f"The row counts differ: {totals}")
    return totals


if __name__ == "__main__":
    report("TPC-H, warm", measure(*sys.argv[1:]), "Lagoa")
