"""Builds, queries and exports 100 rows of 4,000 columns of text. Each command must fit in 1 GB. Usage: wide.py"""

import tempfile
from pathlib import Path

from lake import LAGOA, prepare_lagoa, read, require, write
from harness import timed

COLUMNS = 4000
LIMIT_MB = 1024
COMMANDS = [
    ("load", "t.csv", "--table", "loaded"),
    ("build",),
    ("sql", "CREATE TABLE copied AS SELECT * FROM t"),
    ("sql", "SELECT * FROM t", "--output", "out.parquet"),
    ("sql", "SELECT * FROM t", "--output", "out.csv"),
]

prepare_lagoa()
with tempfile.TemporaryDirectory() as folder:
    project = Path(folder)
    rows = [tuple(f"some text {row} {column}" for column in range(COLUMNS)) for row in range(100)]
    write(project / "t.csv", ",".join(f"c{column}" for column in range(COLUMNS)), rows)
    (project / "lagoa.yaml").write_text("sources:\n  t: t.csv\n")
    for command in COMMANDS:
        peak = timed([LAGOA, *command], project).peak_megabytes
        print(f"{peak:.0f} MB: {' '.join(command)}")
        require(peak < LIMIT_MB, f"it took over {LIMIT_MB} MB")
    require(read(project, "copied")[1] == sorted(rows), "the rows differ from the file's")
