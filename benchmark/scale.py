"""Shows whether time per table, and time per read, stay flat as tables and commits grow. Usage: scale.py"""

import tempfile
from pathlib import Path

from harness import LAGOA, in_turn, prepare_lagoa, timed


def project(folder: Path, tables: int) -> Path:
    """Half of the tables are sources, and each has a query over it."""
    (folder / "tables").mkdir(parents=True)
    for n in range(tables // 2):
        (folder / f"s{n}.csv").write_text(f"id,value\n1,{n}\n2,5\n")
        (folder / "tables" / f"q{n}.sql").write_text(f"SELECT sum(value) AS total FROM s{n}")
    (folder / "lagoa.yaml").write_text("sources:\n" + "".join(f"  s{n}: s{n}.csv\n" for n in range(tables // 2)))
    return folder


def with_commits(folder: Path, commits: int) -> Path:
    folder.mkdir()
    inserts = "".join(f"INSERT INTO t VALUES ({n});\n" for n in range(1, commits))
    (folder / "fill.sql").write_text("CREATE TABLE t AS SELECT 0 AS n;\n" + inserts)
    print(f"{commits} commits made in {timed([LAGOA, 'sql', '-f', 'fill.sql'], folder).seconds:.1f} s")
    return folder


def reads(folders: dict[str, Path], title: str) -> None:
    query = [LAGOA, "sql", "SELECT sum(n) FROM t"]
    for name, run in in_turn({name: lambda at=at: timed(query, at) for name, at in folders.items()}, 3).items():
        print(f"{title}, {name}: {run.seconds:.2f} s")


prepare_lagoa()
with tempfile.TemporaryDirectory() as scratch:
    for count in (2, 50, 200):
        build = [LAGOA, "build", project(Path(scratch) / f"tables{count}", count)]
        print(f"{count} tables: built in {timed(build).seconds:.2f} s, nothing to do in {timed(build).seconds:.2f} s")
    logs = {f"{count} commits": with_commits(Path(scratch) / f"commits{count}", count) for count in (10, 1000)}
    reads(logs, "Read")
    for folder in logs.values():
        timed([LAGOA, "optimize"], folder)
    reads(logs, "Read after optimize")
