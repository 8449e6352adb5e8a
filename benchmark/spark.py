"""Lagoa, cold, beside stock Spark + Delta, and as its work grows. It prints the last table of docs/benchmarks.md.

Usage: python3 benchmark/spark.py
It needs 12 GB of disk and a quiet machine. It exits with 1 if a target is missed.
"""

import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import flights
import scale
import tpch
from harness import COLD, SPARK, Run, prepare_lagoa


class Finding(NamedTuple):
    work: str
    result: str
    met: bool


def beside_spark(work: str, runs: dict[str, Run], name: str, least: float) -> Finding:
    faster = runs[SPARK].seconds / runs[name].seconds
    return Finding(work, f"{faster:.1f}× Spark's speed (≥ {least})", faster >= least)


def flights_jobs() -> list[Finding]:
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        small = flights.beside_spark(flights.write_project(Path(first), 10_000), fallback=True)
        large = flights.beside_spark(flights.write_project(Path(second), 10_000_000))
        huge = flights.ten_times_over(Path(second))
    longer = huge.seconds / large[COLD].seconds
    return [
        beside_spark("Flights job, 10,000 rows", small, COLD, 12),
        beside_spark("The same, `--engine spark`", small, flights.ON_SPARK, 1),
        beside_spark("Flights job, 10 million rows", large, COLD, 10),
        Finding(
            "Flights job, 100 million rows",
            f"{longer:.1f}× the time of 10 million (≤ 11), in {huge.peak_megabytes:,.0f} MB (≤ 2,000)",
            longer <= 11 and huge.peak_megabytes <= 2000,
        ),
    ]


def growth() -> list[Finding]:
    """Flat is taken to mean at most a quarter more."""
    builds = scale.tables()
    early, late = (1000 * (builds[to].seconds - builds[start].seconds) / (to - start) for start, to in ((2, 50), (50, 200)))
    reads = scale.reads()
    slower = reads["1,000 commits"].seconds / reads["20 commits"].seconds
    return [
        Finding("200 small tables", f"{early:.0f} ms a table up to the 50th, {late:.0f} ms after it (flat)", late <= 1.25 * early),
        Finding("Reading a table of 1,000 commits", f"{slower:.2f}× the time with 20 (flat)", slower <= 1.25),
    ]


def main() -> None:
    prepare_lagoa()
    with tpch.generated() as folder:
        queries = beside_spark("TPC-H SF1 in one process, run again", tpch.in_one_process(folder, "Lagoa", SPARK), "Lagoa", 10)
    findings = [*flights_jobs(), queries, *growth()]
    print("| work | result (target) |\n|---|---|")
    for work, result, met in findings:
        print(f"| {work} | {result}{'' if met else ' **missed**'} |")
    sys.exit(0 if all(finding.met for finding in findings) else 1)


if __name__ == "__main__":
    main()
