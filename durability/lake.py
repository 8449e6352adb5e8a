"""What the durability scripts share: running Lagoa, and reading its tables with delta-rs."""

import atexit
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable

from deltalake import DeltaTable

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "benchmark"))
from harness import ALONE, LAGOA, RESIDENT, prepare_lagoa  # noqa: E402, F401

# These scripts kill resident processes, so they have their own, which leave when this folder goes.
SOCKETS = os.environ["XDG_RUNTIME_DIR"] = tempfile.mkdtemp()
atexit.register(shutil.rmtree, SOCKETS)


def residents() -> list[int]:
    """The ids of the resident processes that are alive."""
    listed = subprocess.run(["ps", "-A", "-ww", "-o", "pid=,args="], capture_output=True, text=True).stdout
    return [int(line.split()[0]) for line in listed.splitlines() if f"ResidentMain {SOCKETS}" in line]


def signal_residents(number: int) -> None:
    for pid in residents():
        os.kill(pid, number)


def start(project: Path, *args: object, environment: dict[str, str] = RESIDENT) -> subprocess.Popen:
    return subprocess.Popen(
        [LAGOA, *map(str, args), "--format", "json"],
        cwd=project,
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A job in the background would otherwise pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def finish(process: subprocess.Popen) -> list[dict]:
    """The JSON lines of a command that must succeed."""
    out, err = process.communicate()
    require(process.returncode == 0, f"{process.args} failed:\n{err}")
    return [json.loads(line) for line in out.splitlines()]


def run(project: Path, *args: object, environment: dict[str, str] = RESIDENT) -> list[dict]:
    return finish(start(project, *args, environment=environment))


def require(condition: bool, problem: object) -> None:
    if not condition:
        sys.exit(f"FAILED: {problem}")


def wait_for(process: subprocess.Popen, happened: Callable[[], object]) -> bool:
    """Waits for something that the process does; false if it ends first."""
    while not happened():
        if process.poll() is not None:
            return False
        time.sleep(0.002)
    return True


def eventually(happened: Callable[[], object], problem: str, seconds: float = 30) -> None:
    deadline = time.monotonic() + seconds
    while not happened():
        require(time.monotonic() < deadline, problem)
        time.sleep(0.02)


def write(file: Path, header: str, rows: list[tuple]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows))


def folder_of(project: Path, table: str) -> Path:
    return project / "lakehouse" / "Tables" / table


def read(project: Path, table: str) -> tuple[int, list[tuple]]:
    """A table's version and its rows, in order; -1 and none if it has no commit."""
    if not any(folder_of(project, table).glob("_delta_log/*.json")):
        return -1, []
    found = DeltaTable(folder_of(project, table))
    return found.version(), sorted(tuple(row.values()) for row in found.to_pyarrow_table().to_pylist())


def litter(project: Path) -> list[Path]:
    """The files in the staging and table folders that are not in a log or the latest version of a table."""
    found = [file for file in (project / "lakehouse" / "_staging").rglob("*") if file.is_file()]
    for table in (project / "lakehouse" / "Tables").iterdir():
        needed = {Path(uri).name for uri in DeltaTable(table).file_uris()}
        found += [
            file
            for file in table.rglob("*")
            if file.is_file() and file.name not in needed and (file.parent.name != "_delta_log" or file.name[0] == ".")
        ]
    return found
