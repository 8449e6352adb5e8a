"""Writes to one table from several processes at once. Usage: races.py [APPENDS [ENGINE...]]

Each of four writers appends APPENDS times. Then loads on each ENGINE are overtaken by others.
"""

import signal
import sys
import tempfile
from itertools import groupby
from pathlib import Path

from deltalake import DeltaTable
from lake import finish, folder_of, prepare_lagoa, read, require, run, start, wait_for, write

APPENDS = int(sys.argv[1]) if sys.argv[1:] else 25
ENGINES = sys.argv[2:] or ("duckdb", "spark")


def four_appenders(project: Path) -> None:
    write(project / "t.csv", "writer,n", [(0, 0)])
    run(project, "load", "t.csv")

    def appender(writer: int, engine: str, table: str = "t"):
        script = "".join(f"INSERT INTO {table} VALUES ({writer}, {n});\n" for n in range(APPENDS))
        (project / f"{writer}.sql").write_text(script)
        return start(project, "sql", "-f", f"{writer}.sql", "--engine", engine)

    # A path outside the lakehouse gets Delta's own writer, so both kinds of commit meet.
    (project / "link").symlink_to(folder_of(project, "t"))
    processes = [appender(1, "spark"), appender(2, "spark", f"delta.`{project}/link`")]
    # Spark is slow to start, and DuckDB would be done before it began.
    by_delta = wait_for(processes[1], lambda: any(b"Apache-Spark" in log.read_bytes() for log in logs(project)))
    require(by_delta, "Delta's own writer made no commit")
    processes += [appender(3, "duckdb"), appender(4, "duckdb")]
    acknowledged = [len(finish(process)) for process in processes]
    require(acknowledged == [APPENDS] * 4, acknowledged)
    version, rows = read(project, "t")
    require(rows == [(0, 0)] + [(writer, n) for writer in (1, 2, 3, 4) for n in range(APPENDS)], rows)
    programs = [commit["engineInfo"] for commit in DeltaTable(folder_of(project, "t")).history()]
    print(
        f"4 processes: {sum(acknowledged)} appends acknowledged, each row there once, at version {version}. "
        f"The log passes between Lagoa's commits and Delta's {len(list(groupby(programs))) - 1} times."
    )


def logs(project: Path) -> list[Path]:
    return list(folder_of(project, "t").glob("_delta_log/*.json"))


def overtake(project: Path, slow: tuple, fast: tuple) -> bool:
    """Stops one load between planning its commit and making it, and runs another. False if it was stopped too late."""
    files, commits = set(folder_of(project, "t").glob("*.parquet")), len(logs(project))
    process = start(project, "load", *slow, "--table", "t")
    wait_for(process, lambda: set(folder_of(project, "t").glob("*.parquet")) - files)
    process.send_signal(signal.SIGSTOP)
    in_time = len(logs(project)) == commits
    # Not even this may take the stopped write's files.
    run(project, "load", *fast, "--table", "t")
    run(project, "vacuum", "--retain-hours", 0)
    process.send_signal(signal.SIGCONT)
    finish(process)
    return in_time


def pairs(project: Path) -> None:
    for name, row in {"old": (0, 0), "a": (1, 1), "b": (1, 2)}.items():
        write(project / f"{name}.csv", "id,value", [row])
    merge = ("--mode", "merge", "--key", "id")
    cases = {
        "a replace overtaken by an append": (("a.csv", "--mode", "replace"), ("b.csv", "--mode", "append"), [(1, 1)]),
        "an append overtaken by a replace": (("a.csv", "--mode", "append"), ("b.csv", "--mode", "replace"), [(1, 1), (1, 2)]),
        "a merge overtaken by a merge of its key": (("a.csv", *merge), ("b.csv", *merge), [(0, 0), (1, 1)]),
    }
    for name, (slow, fast, expected) in cases.items():
        for engine in ENGINES:
            in_time = False
            while not in_time:
                run(project, "load", "old.csv", "--table", "t", "--mode", "replace")
                in_time = overtake(project, (*slow, "--engine", engine), fast)
            require(read(project, "t")[1] == expected, (name, read(project, "t")))
            print(f"{name}, on {engine}: both succeed, as if it had run second.")


prepare_lagoa()
for scenario in (four_appenders, pairs):
    with tempfile.TemporaryDirectory() as folder:
        scenario(Path(folder))
