"""Compiles a self-checking program with coarrays, and runs it on three images with each MPI and each transport.

usage: run_images.py RFLANG SOURCE [ARGUMENT...]

The arguments go to the compiler. An MPI that is not installed is left out. The program must print `ok` once.
"""

import os
import shutil
import subprocess
import sys

IMAGES = "3"
TIME_LIMIT_S = 60

OPEN_MPI = ["mpirun.openmpi", "--oversubscribe", "--bind-to", "none"]
MPICH = ["mpiexec.mpich", "-launcher", "fork", "-iface", "lo"]

# With the settings of the tests, Open MPI can make no window, so there the owners answer for all of their data.
RUNS = [
    ("-O0", MPICH, "auto"),
    ("-O0", MPICH, "network"),
    ("-O2", MPICH, "network"),
    ("-O2", OPEN_MPI, "auto"),
    ("-O2", OPEN_MPI, "network"),
]


def main() -> None:
    rflang, *arguments = sys.argv[1:]
    for level in sorted({level for level, _, _ in RUNS}):
        subprocess.run([rflang, "-fcoarray", level, *arguments, "-o", f"images{level}"], check=True)
    for level, launcher, transport in RUNS:
        if not shutil.which(launcher[0]):
            continue
        outcome = subprocess.run(
            [*launcher, "-n", IMAGES, f"./images{level}"],
            env={**os.environ, "RFLANG_COARRAY_TRANSPORT": transport},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            timeout=TIME_LIMIT_S,
            check=False,
        )
        if outcome.returncode or outcome.stdout.split() != [b"ok"]:
            sys.exit(f"{level} under {launcher[0]} ({transport}): status {outcome.returncode}, {outcome.stdout!r}")


if __name__ == "__main__":
    main()
