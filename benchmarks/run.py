"""Install the peers in .bench/, time them beside infosift, and report the ratios."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

import report

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
PEERS = ROOT / ".bench"
PYTHON, RSCRIPT = PEERS / "python/bin/python", PEERS / "r/bin/Rscript"
AVX2 = {
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": "+avx,+avx2,+bmi,+bmi2,+fma,+lzcnt,+popcnt,+sse4.1,+sse4.2",
}
SHAPES = "^(small|wide|medium|tall)"


def install_peers() -> None:
    if not RSCRIPT.exists():
        conda = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
        if conda is None:
            sys.exit("praznik is an R package from conda-forge: install micromamba or conda first.")
        channel = "--override-channels", "--channel", "conda-forge"
        call(conda, "create", "--yes", "--quiet", "--prefix", PEERS / "r", *channel, "r-praznik=11")
    if not PYTHON.exists():
        call(sys.executable, "-m", "venv", PEERS / "python")
    install = PYTHON, "-m", "pip", "install", "--quiet"
    locked = (ROOT / "requirements.lock").read_text().splitlines(keepends=True)
    pins = PEERS / "constraints.txt"  # Orange refuses the newest scikit-learn.
    pins.write_text("".join(line for line in locked if not line.startswith("scikit-learn==")))
    call(*install, "-r", HERE / "requirements.txt", "-c", pins, "-e", ROOT)
    call(*install, "--no-deps", "caimcaim==0.3")  # it asks for the retired "sklearn" package


def call(*command: object, **variables: str) -> None:
    subprocess.run([str(word) for word in command], env=os.environ | variables, check=True)


def measure(output: Path, threads: int, *arguments: str, **variables: str) -> None:
    print(f"Timing into {output}", flush=True)
    for library in ("NUMBA", "OMP", "OPENBLAS"):
        variables[f"{library}_NUM_THREADS"] = str(threads)
    call(PYTHON, HERE / "measure.py", output, *arguments, BENCH_RSCRIPT=str(RSCRIPT), **variables)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", default="", help="time only the jobs that match this pattern")
    parser.add_argument("--update", action="store_true", help="rewrite docs/performance.md")
    options = parser.parse_args()
    if options.update and options.jobs:
        parser.error("--update needs a run of all the jobs")
    folder = ROOT / "runs/bench"
    folder.mkdir(parents=True, exist_ok=True)
    jobs = "--jobs", options.jobs

    install_peers()
    measure(folder / "one_thread.csv", 1, *jobs)
    measure(folder / "two_threads.csv", 2, *jobs, "--inputs", f"{SHAPES}$")
    cache = {"NUMBA_CACHE_DIR": str(PEERS / "avx2")}
    measure(
        folder / "avx2.csv",
        1,
        *jobs,
        "--inputs",
        f"{SHAPES}(, 32 levels)?$",
        "--ours-only",
        **AVX2,
        **cache,
    )
    call(PYTHON, HERE / "limits.py", folder / "limits.csv")
    report.write(folder, ROOT / "docs" if options.update else None)


if __name__ == "__main__":
    main()
