"""Watches builds with strace: what an idle one opens and writes, and what processes any of them starts. Usage: idle.py"""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from lake import ALONE, LAGOA, prepare_lagoa, require, run
from harness import CHECKOUT


def traced(project: Path, *args: str) -> tuple[list[str], str]:
    """The programs that the JVM started, and all that it asked of the system."""
    log = project.parent / "strace.log"
    calls = "execve,openat,bind"
    command = ["strace", "-f", "--seccomp-bpf", "-qq", "-s", "300", "-e", f"trace={calls}", "-o", log, LAGOA, *args]
    done = subprocess.run(command, cwd=project, env=os.environ | ALONE, capture_output=True, text=True)
    require(done.returncode == 0, done.stderr)
    trace = re.split(r'execve\("[^"]*/java", .*', log.read_text(), maxsplit=1)[1]
    programs = re.findall(r'execve\("[^"]*", \[("[^"]*")', trace)
    return sorted({program.strip('"') for program in programs if "jspawnhelper" not in program}), trace


def files_of(project: Path) -> dict[Path, int]:
    return {file: file.stat().st_mtime_ns for part in ("lakehouse", "powerbi") for file in (project / part).rglob("*")}


prepare_lagoa()
with tempfile.TemporaryDirectory() as folder:
    project = Path(shutil.copytree(CHECKOUT / "examples" / "flights", Path(folder) / "it's 100% ação"))
    run(project, "build", "--today", "2025-01-01")
    before = files_of(project)
    programs, trace = traced(project, "build", "--today", "2025-01-01")
    require(not programs, programs)
    require(not re.search(r"libduckdb_java|blockmgr|\bbind\(", trace), "an engine started")
    require(files_of(project) == before, "a file changed")
    print("Nothing to do: no process, no engine, and no file of the lakehouse or the model written.")
    others = {
        "Full build on DuckDB": ("build", "--full-refresh"),
        "Full build on Spark": ("build", "--full-refresh", "--engine", "spark"),
        "UPDATE by Delta's own writer": ("sql", "UPDATE planes SET seats = 0"),
    }
    started = {name: traced(project, *args)[0] for name, args in others.items()}
    for name, programs in started.items():
        print(f"{name}: {', '.join(programs) or 'no process'}.")
    # Hadoop and Spark try these on Unix alone, whatever their settings, and do without them if they fail.
    require(all(set(programs) <= {"setsid", "bash", "getconf", "rm"} for programs in started.values()), started)
