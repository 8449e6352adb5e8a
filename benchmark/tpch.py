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

from harness import CHECKOUT, JAVA_BIN, Run, report, timed

# The first pass is never counted. Spark's passes are long enough to warm it in one.
CONTENDERS = {"Lagoa": ("lagoa", 4), "DuckDB": ("duckdb", 4), "Spark + Delta": ("spark", 2)}


def java_command() -> list[str]:
    """The generator and the queries are test libraries, so the timing program lies with the tests."""
    core = CHECKOUT / "lagoa-core" / "target"
    goals = ["test-compile", "dependency:build-classpath", "-Dmdep.outputFile=target/test.classpath"]
    subprocess.run(["mvn", "-B", "-q", "-Dquick", "-pl", "lagoa-core", "-am", *goals], cwd=CHECKOUT, check=True, stdout=sys.stderr)
    path = os.pathsep.join([str(core / "test-classes"), str(core / "classes"), (core / "test.classpath").read_text()])
    return [f"{JAVA_BIN}java", f"@{CHECKOUT}/launcher/jvm.options", "-cp", path, "dev.lagoa.differential.TpchBenchmark"]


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
    java = java_command()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        timed([*java, "generate", folder, scale], folder)
        totals = {title: warm_total(timed([*java, key, folder, passes], folder)) for title, (key, passes) in CONTENDERS.items()}
    if len({total.output for total in totals.values()}) > 1:
        sys.exit(f"The row counts differ: {totals}")
    return totals


if __name__ == "__main__":
    report("TPC-H, warm", measure(*sys.argv[1:]))
