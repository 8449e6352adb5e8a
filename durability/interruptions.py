"""Fills the disk under a build, and stops one with Ctrl-C. Usage: interruptions.py [SMALL_DISK]

SMALL_DISK is an empty folder on a file system of its own, of 2 to 8 MB, which this script fills.
Without one, only Ctrl-C is tried.
"""

import random
import shutil
import signal
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from lake import ALONE, RESIDENT, litter, prepare_lagoa, read, require, run, start, wait_for, write

BLOCK = 4096


def ends_cleanly(project: Path, process, code: int, message: str, old: tuple) -> str:
    _, err = process.communicate()
    require(process.returncode == code and message in err and "\tat " not in err, (process.returncode, err))
    require(read(project, "t") == old, "the table changed")
    left = len(litter(project))
    run(project, "vacuum", "--retain-hours", 0)
    require(not litter(project), litter(project))
    return f"exit {code}, old rows kept, {left} files left before vacuum and none after: {err.splitlines()[-1]}"


def full_disk(project: Path, disk: Path) -> None:
    require(shutil.disk_usage(disk).total <= 8 << 20 and not any(disk.iterdir()), f"{disk} is not small and empty")
    (disk / "lakehouse").mkdir()
    (project / "lakehouse").symlink_to(disk / "lakehouse")
    (project / "lagoa.yaml").write_text("sources:\n  t: t.csv\n")
    write(project / "t.csv", "id,text", [(1, "old")])
    run(project, "build")
    old = read(project, "t")
    write(project / "t.csv", "id,text", [(n, "x" + random.randbytes(100).hex()) for n in range(100_000)])
    for engine in ("duckdb", "spark"):
        process = start(project, "build", "--engine", engine)
        print(f"Disk full in the data, on {engine}:", ends_cleanly(project, process, 1, "The disk is full", old))
    write(project / "t.csv", "id,text", [(2, "new")])
    (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free - BLOCK))
    print("Disk full in the commit:", ends_cleanly(project, start(project, "build"), 1, "The disk is full", old))
    (disk / "filler").unlink()
    run(project, "build")
    require(read(project, "t")[1] == [(2, "new")], "the build did not recover")
    shutil.rmtree(disk / "lakehouse")


def control_c(project: Path) -> None:
    (project / "tables").mkdir()
    (project / "lagoa.yaml").write_text("name: endless\n")
    (project / "tables" / "t.sql").write_text("SELECT 1 AS id")
    run(project, "build")
    old = read(project, "t")
    (project / "tables" / "t.sql").write_text("SELECT id FROM range(10000000000)")
    for engine, environment in product(("duckdb", "spark"), (ALONE, RESIDENT)):
        process = start(project, "build", "--engine", engine, environment=environment)
        require(wait_for(process, lambda: any(project.glob("lakehouse/_staging/**/*.parquet"))), "it never wrote")
        process.send_signal(signal.SIGINT)
        began = time.monotonic()
        process.wait()
        print(f"Ctrl-C on {engine}, {environment}, {time.monotonic() - began:.1f} s:", ends_cleanly(project, process, 130, "Cancelled", old))


prepare_lagoa()
with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
    if sys.argv[1:]:
        full_disk(Path(first), Path(sys.argv[1]))
    control_c(Path(second))
