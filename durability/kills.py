"""Kills builds, appends and merges while they write. Usage: kills.py [KILLS [SEED]]

Each kill hits a command that has a process of its own, or a client, or the resident process under one.
After each kill, delta-rs must read every table at its old or its new version, and the next build must succeed. A killed
build's tables must all be old, or all be new, once any other command has run.
"""

import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle
from pathlib import Path

from lake import ALONE, RESIDENT, eventually, finish, litter, prepare_lagoa, read, require, residents, run, start, wait_for, write

YAML = """
sources:
  replaced: replaced.csv
  appended: {path: appended, mode: append, partition_by: part}
  merged: {path: merged.csv, mode: merge, key: id}
"""
HEADER = "id,part,value"
SOURCES = ("build", "--select", "replaced,appended,merged")
# Each command, and its share of the kills. Those that start Spark take far longer.
COMMANDS = {
    "build of sources": (SOURCES, 60),
    "load --mode append": (("load", "appended", "--mode", "append"), 15),
    "load --mode merge": (("load", "merged.csv", "--mode", "merge", "--key", "id"), 15),
    "build with SQL": (("build",), 8),
    "build on Spark": ((*SOURCES, "--engine", "spark"), 2),
}
VICTIMS = {"own process": ALONE, "client": RESIDENT, "resident process": RESIDENT}


class Project:
    """The files of a project, and the rows that its tables must have once they are built."""

    def __init__(self, folder: Path, dice: random.Random):
        self.folder, self.dice, self.step = folder, dice, 0
        self.appended: dict[int, list[tuple]] = {}
        self.merged: dict[int, tuple] = {}
        self.replaced: list[tuple] = []
        (folder / "tables").mkdir(parents=True)
        (folder / "lagoa.yaml").write_text(YAML)
        (folder / "tables" / "derived.sql").write_text("SELECT * FROM replaced WHERE id % 2 = 0")

    def change(self) -> None:
        self.step += 1
        self.replaced = self.rows()
        write(self.folder / "replaced.csv", HEADER, self.replaced)
        # A new file or, more and more often, a corrected one.
        number = self.dice.randrange(12)
        self.appended[number] = self.rows()
        write(self.folder / "appended" / f"{number}.csv", HEADER, self.appended[number])
        changes = self.rows()
        write(self.folder / "merged.csv", HEADER, changes)
        self.merged |= {row[0]: row for row in changes}

    def rows(self) -> list[tuple]:
        return [(key, key % 2, self.step) for key in self.dice.sample(range(200), 20)]

    def expected(self) -> dict[str, list[tuple]]:
        return {
            "replaced": sorted(self.replaced),
            "appended": sorted(row for rows in self.appended.values() for row in rows),
            "merged": sorted(self.merged.values()),
            "derived": sorted(row for row in self.replaced if row[0] % 2 == 0),
        }

    def stored(self) -> dict[str, tuple[int, list[tuple]]]:
        return {table: read(self.folder, table) for table in self.expected()}

    def start_writing(self, command: tuple, environment: dict[str, str]):
        """Starts a command, and returns when it begins to write."""
        before = self.leases()
        process = start(self.folder, *command, environment=environment)
        wait_for(process, lambda: self.leases() - before)
        return process

    def leases(self) -> set[Path]:
        return set((self.folder / "lakehouse" / "_staging").glob("*.lock"))

    def kill(self, command: tuple, victim: str, delay: float) -> bool:
        """False if the command ended first."""
        before, servers = self.leases(), residents()
        process = self.start_writing(command, VICTIMS[victim])
        time.sleep(delay)
        if victim == "resident process":
            os.kill(*servers, signal.SIGKILL)
            _, err = process.communicate()
            require(process.returncode == 0 or (process.returncode == 1 and "resident process" in err), err)
            return process.returncode == 1
        process.kill()
        process.communicate()
        if victim == "client":
            # The resident process cancels the work, and cleans up.
            eventually(lambda: not (self.leases() - before), "a killed client's write goes on")
        return process.returncode == -9


def main(kills: int = 200, seed: int = 1) -> None:
    prepare_lagoa()
    dice = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder) / "it's 100% ação", dice)
        project.change()
        run(project.folder, "build")
        names = [name for name, (_, share) in COMMANDS.items() for _ in range(round(kills * share / 100))]
        plan = list(zip(names, cycle(VICTIMS)))
        windows = {}
        for name, victim in dict.fromkeys(plan):
            project.change()
            process = project.start_writing(COMMANDS[name][0], VICTIMS[victim])
            began = time.monotonic()
            finish(process)
            windows[name, victim] = time.monotonic() - began
            run(project.folder, *SOURCES)
        dice.shuffle(plan)
        seen: Counter = Counter()
        stored = project.stored()
        while plan:
            name, victim = plan[-1]
            command, old = COMMANDS[name][0], stored
            project.change()
            killed = project.kill(command, victim, dice.uniform(0, windows[name, victim]))
            new = 0
            for table, found in project.stored().items():
                require(found in (old[table], (old[table][0] + 1, project.expected()[table])), (name, table, found))
                new += found != old[table]
            if command[0] == "build":
                run(project.folder, "tables")
                moved = {found != old[table] for table, found in project.stored().items() if table != "derived"}
                require(len(moved) == 1, (name, "left some tables old and others new"))
            if killed:
                seen[plan.pop(), new > 0] += 1
            else:
                windows[name, victim] *= 0.9
            whole = command == ("build",)
            run(project.folder, *(command if whole else SOURCES))
            stored = project.stored()
            for table, rows in project.expected().items():
                require(stored[table][1] == rows or (table == "derived" and not whole), (name, table, "after the next build"))
            print(f"{len(plan)} to go", file=sys.stderr)
        print("| killed | before any commit | after one or more |\n|---|--:|--:|")
        for case in sorted(windows):
            print(f"| {', '.join(case)} | {seen[case, False]} | {seen[case, True]} |")
        # Vacuum waits a day for the log's temporary files, which might be another program's.
        for file in project.folder.glob("lakehouse/Tables/*/_delta_log/.*.tmp"):
            os.utime(file, (0, 0))
        removed = sum(row[1] for row in run(project.folder, "vacuum", "--retain-hours", 0)[0]["rows"])
        require(not litter(project.folder) and project.stored() == stored, litter(project.folder))
        print(f"\n{seen.total()} kills, no table damaged. Vacuum removed {removed} files and left none but the tables' own.")


main(*map(int, sys.argv[1:]))
