"""Runs Lagoa beside its peers, prints the tables of docs/benchmarks.md and redraws its chart.

Usage: python3 benchmark/run.py
It needs 12 GB of disk and a quiet machine. It exits with 1 if a target is missed.
"""

import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import chart
import commands
import everyday
import flights
import interfaces
import scale
import tpch
from harness import CHECKOUT, COLD, WARM, Run, prepare_lagoa, start_resident

PEERS = ("DuckDB", "Polars")
SPARK = "Spark + Delta"
SMALL, LARGE = 10_000, 2_000_000


@dataclass(frozen=True)
class Line:
    """Work beside the peers. Its share is Lagoa's warm time over the faster peer's."""

    work: str
    runs: dict[str, Run]
    must_reach: float | None = None

    def share(self) -> float:
        return self.runs[WARM].seconds / min(self.runs[peer].seconds for peer in PEERS if peer in self.runs)

    def met(self) -> bool:
        return self.must_reach is None or self.share() <= self.must_reach

    def __str__(self) -> str:
        target = f"{self.must_reach or ''}{'' if self.met() else ' **missed**'}"
        return f"| {self.work} | {seconds(self.runs, WARM, COLD, *PEERS)} | {self.share():.2f} | {target} |"


@dataclass(frozen=True)
class Finding:
    """A target that is not a share of a peer's time."""

    work: str
    result: str
    reached: bool

    def met(self) -> bool:
        return self.reached

    def __str__(self) -> str:
        return f"| {self.work} | {self.result}{'' if self.reached else ' **missed**'} |"


def seconds(runs: dict[str, Run], *names: str) -> str:
    return " | ".join(f"{runs[name].seconds:.{3 if runs[name].seconds < 0.1 else 2}f}" if name in runs else "" for name in names)


def beside_spark(work: str, runs: dict[str, Run], name: str, least: float) -> Finding:
    faster = runs[SPARK].seconds / runs[name].seconds
    return Finding(work, f"{runs[name].seconds:.1f} s, {faster:.1f}× the speed of Spark's {runs[SPARK].seconds:.0f} s (≥ {least})", faster >= least)


def everyday_work(rows: int) -> list[Line]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        everyday.prepare(folder, rows)
        lines = [
            Line(work.title, everyday.measure(folder, key), work.must_reach if rows == LARGE else None)
            for key, work in everyday.WORK.items()
        ]
        return lines + [Line(work, runs) for work, runs in interfaces.measure(folder).items()]


def flights_jobs() -> tuple[list[Line], list[Finding]]:
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        small = flights.beside_peers(flights.write_project(Path(first), SMALL), 9, fallback=True)
        large = flights.beside_peers(flights.write_project(Path(second), 10_000_000), 3)
        huge = flights.ten_times_over(Path(second))
    growth = huge.seconds / large[COLD].seconds
    return [Line("Flights job, 10,000 rows", small, 1.0), Line("Flights job, 10 million rows", large, 0.8)], [
        beside_spark("Flights job, 10,000 rows", small, COLD, 12),
        beside_spark("The same, `--engine spark`", small, flights.ON_SPARK, 1),
        beside_spark("Flights job, 10 million rows", large, COLD, 10),
        Finding(
            "Flights job, 100 million rows",
            f"{huge.seconds:.0f} s, {growth:.1f}× the time of 10 million (≤ 11), in {huge.peak_megabytes:,.0f} MB (≤ 2,000)",
            growth <= 11 and huge.peak_megabytes <= 2000,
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


def show(title: str, head: str, lines: list) -> None:
    rule = "|---|" + "".join("---|" if column.strip().startswith("result") else "--:|" for column in head.split("|")[1:])
    print(f"\n## {title}\n\n| {head} |\n{rule}", *lines, sep="\n", flush=True)


def main() -> None:
    prepare_lagoa()
    start_resident()
    head = "work | warm | cold | DuckDB | Polars | share | must reach"
    large = everyday_work(LARGE)
    show("Everyday work, 2 million rows", head, large)
    show("Everyday work, 10,000 rows", head, everyday_work(SMALL))
    show("Every command", "command | warm | cold", [f"| ``{line}`` | {seconds(runs, WARM, COLD)} |" for line, runs in commands.measure().items()])
    jobs, findings = flights_jobs()
    queries, as_commands = tpch.measure()
    jobs += [
        Line("TPC-H SF1, a command for each query", as_commands, 1.1),
        Line("TPC-H SF1 in one process, each query new", {WARM: queries[tpch.NEW], "DuckDB": queries["DuckDB"]}, 1.1),
        Line("TPC-H SF1 in one process, run again", {WARM: queries["Lagoa"], "DuckDB": queries["DuckDB"]}),
    ]
    show("Whole jobs", head, jobs)
    findings += [beside_spark("TPC-H SF1, run again", queries, "Lagoa", 10), *growth()]
    show("Beside Spark, and growth", "work | result (target)", findings)
    (CHECKOUT / "docs" / "benchmarks.svg").write_text(chart.svg({line.work: line.runs for line in jobs[:3]}))
    sys.exit(0 if all(line.met() for line in (*large, *jobs, *findings)) else 1)


if __name__ == "__main__":
    main()
