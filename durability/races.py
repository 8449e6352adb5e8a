"""Writes to one table from several processes at once. Usage: races.py [APPENDS [ENGINE...]]

Each of four writers appends APPENDS times. Then loads on each ENGINE are overtaken by others. Last, a client and
the resident process are killed among writers that share it.
"""

import signal
import sys
import tempfile
from itertools import groupby
from pathlib import Path

from deltalake import DeltaTable
from lake import ALONE, RESIDENT, finish, folder_of, prepare_lagoa, read, require, run, signal_residents, start, wait_for, write

APPENDS = int(sys.argv[1]) if sys.argv[1:] else 25
ENGINES = sys.argv[2:] or ("duckdb", "spark")


def appender(project: Path, writer: int, engine: str, environment: dict[str, str], table: str = "t", appends: int = APPENDS):
    script = "".join(f"INSERT INTO {table} VALUES ({writer}, {n});\n" for n in range(appends))
    (project / f"{writer}.sql").write_text(script)
    return start(project, "sql", "-f", f"{writer}.sql", "--engine", engine, environment=environment)


def four_appenders(project: Path) -> None:
    write(project / "t.csv", "writer,n", [(0, 0)])
    run(project, "load", "t.csv")

    # A path outside the lakehouse gets Delta's own writer, so both kinds of commit meet.
    (project / "link").symlink_to(folder_of(project, "t"))
    processes = [appender(project, 1, "spark", ALONE), appender(project, 2, "spark", RESIDENT, f"delta.`{project}/link`")]
    # Spark is slow to start, and DuckDB would be done before it began.
    by_delta = wait_for(processes[1], lambda: any(b"Apache-Spark" in log.read_bytes() for log in logs(project)))
    require(by_delta, "Delta's own writer made no commit")
    processes += [appender(project, 3, "duckdb", RESIDENT), appender(project, 4, "duckdb", ALONE)]
    acknowledged = [len(finish(process)) for process in processes]
    require(acknowledged == [APPENDS] * 4, acknowledged)
    version, rows = read(project, "t")
    require(rows == [(0, 0)] + [(writer, n) for writer in (1, 2, 3, 4) for n in range(APPENDS)], rows)
    programs = [commit["engineInfo"] for commit in DeltaTable(folder_of(project, "t")).history()]
    print(
        f"4 writers: {sum(acknowledged)} appends acknowledged, each row there once, at version {version}. "
        f"The log passes between Lagoa's commits and Delta's {len(list(groupby(programs))) - 1} times."
    )


def logs(project: Path) -> list[Path]:
    return list(folder_of(project, "t").glob("_delta_log/*.json"))


def overtake(project: Path, slow: tuple, fast: tuple) -> bool:
    """Stops one load between planning its commit and making it, and runs another. False if it was stopped too late."""
    files, commits = set(folder_of(project, "t").glob("*.parquet")), len(logs(project))
    process = start(project, "load", *slow, "--table", "t", environment=ALONE)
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


def kills_among_writers(project: Path) -> None:
    """Every append that was acknowledged is there, and at most one more, which was committed as the kill came."""
    write(project / "t.csv", "writer,n", [(0, 0)])
    run(project, "load", "t.csv")
    writers = {writer: appender(project, writer, "duckdb", RESIDENT, appends=1000) for writer in (1, 2)}
    survivor = appender(project, 3, "duckdb", ALONE)
    first = {writer: process.stdout.readline() for writer, process in writers.items()}
    writers[1].kill()
    writers[1].wait()
    commits = len(logs(project))
    require(wait_for(writers[2], lambda: len(logs(project)) > commits + APPENDS + 5), "the other client did not go on")
    signal_residents(signal.SIGKILL)
    require(len(finish(survivor)) == APPENDS and writers[2].wait() == 1, "the kill of the resident process was not told")
    rows = read(project, "t")[1]
    for writer, process in writers.items():
        acknowledged = len((first[writer] + process.stdout.read()).splitlines())
        stored = [n for who, n in rows if who == writer]
        require(stored in (list(range(acknowledged)), list(range(acknowledged + 1))), (writer, acknowledged, stored))
    require(run(project, "sql", "SELECT count(*) FROM t")[0]["rows"] == [[len(rows)]], "no resident process took over")
    print("A client, then the resident process, killed among writers: every acknowledged append is there once.")


prepare_lagoa()
for scenario in (four_appenders, pairs, kills_among_writers):
    with tempfile.TemporaryDirectory() as folder:
        scenario(Path(folder))
