"""Builds a project on a standalone Spark master with two workers, twice: undisturbed, and with one worker killed.

Usage: python3 durability/cluster.py [PROJECT], with a Python that has PySpark and deltalake.
Each build must leave the rows that DuckDB's does. Everything listens on loopback.
"""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable, Iterator

import pyspark
from deltalake import DeltaTable
from lake import finish, prepare_lagoa, require, run, start

SPARK_HOME = Path(pyspark.__path__[0])
HOST = "127.0.0.1"
TODAY = ("--today", "2026-06-15")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def until(happened: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + 300
    while not happened():
        require(time.monotonic() < deadline, f"it never happened that {what}")
        time.sleep(0.02)


@contextlib.contextmanager
def daemon(folder: Path, kind: str, ready: str, *args: object) -> Iterator[subprocess.Popen]:
    """A master or a worker, in a process group of its own with its executors."""
    folder.mkdir()
    command = [SPARK_HOME / "bin" / "spark-class", f"org.apache.spark.deploy.{kind}", "--host", HOST, "--webui-port", free_port(), *args]
    environment = {
        "SPARK_HOME": str(SPARK_HOME),
        "SPARK_SCALA_VERSION": "2.13",
        "SPARK_LOCAL_IP": HOST,
        "SPARK_LOCAL_DIRS": str(folder),
        "SPARK_DAEMON_JAVA_OPTS": "-Dspark.master.rest.enabled=false -XX:TieredStopAtLevel=1",
    }
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(list(map(str, command)), env=os.environ | environment, stdout=log, stderr=log, start_new_session=True)
    try:
        until(lambda: ready in (folder / "log").read_text(), f"{folder.name} started")
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def tables(lakehouse: Path) -> dict[str, tuple[str, list[str]]]:
    """Each table's columns and sorted rows, without the last digits of doubles."""
    found = {}
    for folder in (lakehouse / "Tables").iterdir():
        table = DeltaTable(folder)
        rows = table.to_pyarrow_table().to_pylist()
        texts = (str([f"{value:.8e}" if isinstance(value, float) else value for value in row.values()]) for row in rows)
        found[folder.name] = (table.schema().to_json(), sorted(texts))
    return found


def tasks(worker: Path, state: str) -> int:
    """How many tasks the worker's newest executor has started or finished."""
    logs = sorted(worker.glob("work/*/*/stderr"))
    return logs[-1].read_text().count(f"{state} task") if logs else 0


def main(source: Path) -> None:
    # The daemons must be stopped on the way out.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    prepare_lagoa()
    with tempfile.TemporaryDirectory() as name, contextlib.ExitStack() as running:
        folder = Path(name)
        project = shutil.copytree(source, folder / "project", ignore=shutil.ignore_patterns("lakehouse"))
        project.chmod(0o755)
        run(project, "build", "--engine", "duckdb", *TODAY)
        expected = tables(project / "lakehouse")

        port = free_port()
        master = f"spark://{HOST}:{port}"
        running.enter_context(daemon(folder / "master", "master.Master", "elected leader", "--port", port))
        homes = [folder / "one", folder / "two"]
        workers = [
            running.enter_context(daemon(home, "worker.Worker", "Successfully registered", "-c", 1, "-m", "2g", "-d", home / "work", master))
            for home in homes
        ]
        for kill in (False, True):
            lakehouse = folder / f"lakehouse-{kill}"
            began = time.monotonic()
            build = start(project, "build", "--master", master, "--lakehouse", lakehouse, "--conf", f"spark.driver.host={HOST}", *TODAY)
            running.callback(build.kill)
            if kill:
                until(lambda: len(list(lakehouse.glob("Tables/*/_delta_log"))) >= 2, "two tables were built")
                until(lambda: tasks(homes[0], "Running") > tasks(homes[0], "Finished") > 0, "the first worker was amid a task")
                require(build.poll() is None, "the build ended before the kill")
                os.killpg(workers[0].pid, signal.SIGKILL)
            built = finish(build)[0]["tables"]
            require(all(table["engine"] == "spark" for table in built), built)
            require(all(tasks(home, "Finished") for home in homes), "a worker did nothing")
            require(tables(lakehouse) == expected, "the rows differ from DuckDB's")
            counts = " and ".join(str(tasks(home, "Finished")) for home in homes)
            print(f"{'One worker killed' if kill else 'Two workers'}: {len(built)} tables as DuckDB's, {counts} tasks, {time.monotonic() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parent.parent / "examples" / "flights")
