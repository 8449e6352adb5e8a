"""Whether time per table, and time per read, stay flat as tables and commits grow. Usage: python3 benchmark/scale.py"""

import tempfile
from pathlib import Path

from harness import LAGOA, Run, in_turn, prepare_lagoa, report, timed


def project(folder: Path, tables: int) -> Path:
    """Half of the tables are sources, and each has a query over it."""
    (folder / "tables").mkdir(parents=True)
    for n in range(tables // 2):
        (folder / f"s{n}.csv").write_text(f"id,value\n1,{n}\n2,5\n")
        (folder / "tables" / f"q{n}.sql").write_text(f"SELECT sum(value) AS total FROM s{n}")
    (folder / "lagoa.yaml").write_text("sources:\n" + "".join(f"  s{n}: s{n}.csv\n" for n in range(tables // 2)))
    return folder


def with_commits(folder: Path, commits: int) -> Path:
    """A table that was refreshed so many times."""
    folder.mkdir()
    refreshes = "".join(f"INSERT OVERWRITE t VALUES ({n});\n" for n in range(1, commits))
    (folder / "fill.sql").write_text("CREATE TABLE t AS SELECT 0 AS n;\n" + refreshes)
    timed([LAGOA, "sql", "-f", "fill.sql"], folder)
    return folder


def tables(counts: tuple[int, ...] = (2, 50, 200)) -> dict[int, Run]:
    with tempfile.TemporaryDirectory() as scratch:
        return {count: timed([LAGOA, "build", project(Path(scratch) / str(count), count)]) for count in counts}


def reads(counts: tuple[int, ...] = (20, 1000)) -> dict[str, Run]:
    with tempfile.TemporaryDirectory() as scratch:
        folders = {f"{count:,} commits": with_commits(Path(scratch) / str(count), count) for count in counts}
        query = [LAGOA, "sql", "SELECT sum(n) FROM t"]
        return in_turn({name: lambda at=at: timed(query, at) for name, at in folders.items()}, 5)


if __name__ == "__main__":
    prepare_lagoa()
    report("Building small tables", {f"{count} tables": run for count, run in tables().items()}, base="2 tables")
    report("Reading a table", reads(), base="20 commits")
