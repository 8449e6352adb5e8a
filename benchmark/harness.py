"""What the benchmarks share: running contenders in turn, and reporting medians as ratios from that one run."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Sequence

CHECKOUT = Path(__file__).resolve().parent.parent
LAGOA_HOME = CHECKOUT / "lagoa-cli" / "target" / "lagoa"
LAGOA = LAGOA_HOME / "bin" / "lagoa"
JAVA_BIN = f"{os.environ['JAVA_HOME']}/bin/" if "JAVA_HOME" in os.environ else ""
JAVA = [f"{JAVA_BIN}java", f"@{CHECKOUT}/launcher/jvm.options"]
# All that stock Spark is told, and the same as Java's options.
STOCK_SPARK = {
    "spark.master": "local[*]",
    "spark.ui.enabled": "false",
    "spark.driver.host": "127.0.0.1",
    "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
}
# Lagoa with its resident process, and with none.
WARM, COLD = "Lagoa, warm", "Lagoa, cold"
SPARK = "Spark + Delta"
RESIDENT, ALONE = {"LAGOA_RESIDENT": "1"}, {"LAGOA_RESIDENT": "0"}
# PySpark sets SPARK_* variables, which would get another resident process.
AT_START = dict(os.environ)
WARMING_RUNS = 3
SETTLING_SECONDS = 25
STOCK_SPARK_OPTIONS = [f"-D{key}={value}" for key, value in STOCK_SPARK.items()]


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_megabytes: float
    output: str


def prepare_lagoa() -> None:
    """Builds Lagoa and waits for its class-data archives, so that no timed run shares the machine with that work."""
    while True:
        subprocess.run([CHECKOUT / "lagoa", "--version"], check=True, stdout=subprocess.DEVNULL, env=os.environ | ALONE)
        if all((cache / "recorded").exists() for cache in (LAGOA_HOME / "cache").iterdir()):
            return
        time.sleep(2)


def timed(command: Sequence[object], folder: Path | None = None, environment: dict[str, str] = ALONE) -> Run:
    """Times a whole process, from its start to its exit."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), cwd=folder, env=AT_START | environment, stdin=subprocess.DEVNULL, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        out.seek(0)
        err.seek(0)
        if status != 0:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{err.read().decode()[-3000:]}")
        return Run(seconds, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10), out.read().decode())


def start_resident() -> None:
    """Starts a new resident process, and leaves it the idle time in which it warms itself up."""
    timed([LAGOA, "stop"])
    timed([LAGOA, "--version"], environment=RESIDENT)
    time.sleep(SETTLING_SECONDS)


def in_turn(contenders: dict[str, Callable[[], Run]], rounds: int) -> dict[str, Run]:
    """Runs each contender once a round, so that a slow spell hits all alike, and gives each one's medians."""
    runs: dict[str, list[Run]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, contender in contenders.items():
            runs[name].append(contender())
            print(f"  {name}: {runs[name][-1].seconds:.2f} s", file=sys.stderr)
    return {
        name: Run(
            statistics.median(run.seconds for run in all_runs),
            statistics.median(run.peak_megabytes for run in all_runs),
            all_runs[-1].output,
        )
        for name, all_runs in runs.items()
    }


def warm_and_cold(lagoa: Callable[[dict[str, str]], Run], peers: dict[str, Callable[[], Run]], rounds: int) -> dict[str, Run]:
    """Runs Lagoa both ways, in turn with its peers. The resident process has done the work a few times before, and does it last."""
    for _ in range(WARMING_RUNS):
        lagoa(RESIDENT)
    return in_turn(peers | {COLD: lambda: lagoa(ALONE), WARM: lambda: lagoa(RESIDENT)}, rounds)


def report(title: str, medians: dict[str, Run], base: str = WARM) -> None:
    print(f"\n{title}\n\n| | seconds | peak MB | time / that of {base} |\n|---|--:|--:|--:|")
    for name, run in medians.items():
        print(f"| {name} | {run.seconds:.2f} | {run.peak_megabytes:.0f} | {run.seconds / medians[base].seconds:.2f} |")


def stock_java(source: Path, classes: Path, options: Sequence[str] = ()) -> list[object]:
    """Compiles a Java program against Lagoa's libraries, and gives the command that runs it with Java's defaults."""
    libraries = LAGOA_HOME / "lib" / "*"
    subprocess.run([f"{JAVA_BIN}javac", "-proc:none", "-cp", libraries, "-d", classes, source], check=True)
    return [*JAVA, *options, "-cp", f"{classes}{os.pathsep}{libraries}", source.stem]
