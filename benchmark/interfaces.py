"""One query through Java, PySpark and the page, and a table to pandas, each in a session that is already open.

Usage: python3 benchmark/interfaces.py [ROWS], with a Python that has PySpark. The peer is DuckDB in an open Python.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from typing import Callable, Iterable, Iterator

import duckdb
import everyday
from harness import CHECKOUT, COLD, LAGOA, WARM, Run, prepare_lagoa, report, stock_java, timed
from pyspark.sql import SparkSession

# Each differs from the last, so that nothing is remembered. The first is the cold one.
QUERIES = [f"SELECT units, sum(amount), count(*) FROM sales WHERE id >= {n} GROUP BY units ORDER BY units" for n in range(12)]
TENTHS = [f"SELECT id, day, shop, customer, phone, units, CAST(amount AS double) AS amount FROM sales WHERE id % 10 = {n}" for n in range(6)]


def text(rows: Iterable[Iterable[object]]) -> str:
    return ";".join(",".join(map(str, row)) for row in rows)


def each(queries: list[str], run: Callable[[str], object], describe: Callable = text) -> list[Run]:
    runs = []
    for query in queries:
        start = time.perf_counter()
        result = run(query)
        runs.append(Run(time.perf_counter() - start, 0, describe(result)))
    return runs


def beside(ours: list[Run], peer: list[Run]) -> dict[str, Run]:
    if [run.output for run in ours] != [run.output for run in peer]:
        sys.exit(f"Lagoa gives {ours}, and DuckDB {peer}")

    def later(runs: list[Run]) -> Run:
        return Run(statistics.median(run.seconds for run in runs[len(runs) // 2 :]), 0, "")

    return {WARM: later(ours), COLD: ours[0], "DuckDB": later(peer)}


@contextmanager
def server(command: str, folder: Path) -> Iterator[str]:
    with subprocess.Popen([LAGOA, command], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


def on_page(url: str, query: str) -> list[list[str]]:
    site, token = url.split("?token=")
    body = json.dumps({"sql": query}).encode()
    with urllib.request.urlopen(urllib.request.Request(f"{site}{token}/api/sql", body, {"Content-Type": "application/json"})) as reply:
        return json.load(reply)["result"]["grid"]["rows"]


def totals(frame) -> str:
    return f"{frame.shape} {frame.id.sum()} {frame.amount.sum():.0f} {frame.customer.max()}"


def measure(folder: Path) -> dict[str, dict[str, Run]]:
    """Takes a folder that everyday.prepare has filled."""
    db = duckdb.connect()
    db.execute(f"CREATE VIEW sales AS FROM '{folder}/sales.parquet'")
    peer = each(QUERIES, lambda query: db.execute(query).fetchall())
    java = stock_java(CHECKOUT / "benchmark" / "RepeatedQuery.java", folder / "classes")
    lines = (line.split() for line in timed([*java, "lakehouse", *QUERIES], folder).output.splitlines())
    times = {"A query from Java": beside([Run(float(seconds), 0, rows) for seconds, rows in lines], peer)}
    with server("serve", folder) as url:
        times["A query from the page"] = beside(each(QUERIES, lambda query: on_page(url, query)), peer)
    with server("connect", folder) as url:
        spark = SparkSession.builder.remote(url).config("spark.lagoa.engine", "duckdb").create()
        times["A query from PySpark"] = beside(each(QUERIES, lambda query: spark.sql(query).collect()), peer)
        frames = each(TENTHS, lambda query: spark.sql(query).toPandas(), totals)
        times["`toPandas` of a tenth"] = beside(frames, each(TENTHS, lambda query: db.execute(query).df(), totals))
        spark.stop()
    return times


if __name__ == "__main__":
    prepare_lagoa()
    with tempfile.TemporaryDirectory() as name:
        everyday.prepare(Path(name), int(sys.argv[1]) if sys.argv[1:] else 2_000_000)
        for title, measured in measure(Path(name)).items():
            report(title, measured)
