"""Every command on the example project, warm and cold. No peer does this work. Usage: python3 benchmark/commands.py"""

import shlex
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from harness import CHECKOUT, COLD, LAGOA, Run, prepare_lagoa, report, timed, warm_and_cold

EXAMPLE = CHECKOUT / "examples" / "flights"
# Each with what it needs removed before it runs again.
COMMANDS = {
    "--help": None,
    "completion": None,
    "init fresh": "fresh/lagoa.yaml",
    "build --full-refresh": None,
    "build": None,
    "load data/airports.csv --table t": "lakehouse/Tables/t",
    "sql 'DESCRIBE legs'": None,
    "tables": None,
    "describe legs": None,
    "history legs": None,
    "restore legs --version 0": None,
    "optimize": None,
    "vacuum": None,
    "calendar": None,
    "holidays": None,
    "model apply powerbi/flights.SemanticModel --dry-run": None,
    "runs": None,
    "publish --workspace w --dry-run": None,
}
SERVERS = ("serve", "connect", "schedule")


def until_ready(command: str, folder: Path) -> Run:
    """A command that stays is timed to its first line."""
    start = time.perf_counter()
    with subprocess.Popen([LAGOA, command], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        line = server.stdout.readline()
        seconds = time.perf_counter() - start
        assert not line.startswith("Error"), line
        server.terminate()
    return Run(seconds, 0, line)


def measure() -> dict[str, dict[str, Run]]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(EXAMPLE, Path(scratch) / "flights", ignore=shutil.ignore_patterns("lakehouse", "powerbi", ".lagoa")))
        shutil.copytree(EXAMPLE / "data", folder / "fresh" / "data")
        timed([LAGOA, "build"], folder)

        def run(line: str, environment: dict[str, str]) -> Run:
            if COMMANDS[line]:
                subprocess.run(["rm", "-rf", folder / COMMANDS[line]], check=True)
            return timed([LAGOA, *shlex.split(line)], folder, environment)

        times = {line: warm_and_cold(lambda environment: run(line, environment), {}, 3) for line in COMMANDS}
        with open(folder / "lagoa.yaml", "a") as project:
            project.write('\nschedule: "0 6 * * *"\n' if "\nschedule:" not in (EXAMPLE / "lagoa.yaml").read_text() else "")
        return times | {command: {COLD: until_ready(command, folder)} for command in SERVERS}


if __name__ == "__main__":
    prepare_lagoa()
    for title, runs in measure().items():
        report(title, runs, COLD)
