"""Checks that the IR of each source can be printed and read back.

Usage: round_trip.py COMPILER SOURCE...
"""

import itertools
import subprocess
import sys
from pathlib import Path

# Each source takes the next, so that every form is met without compiling each many times.
DUMPS = ["-fdebug-dump-ir", "-fdebug-dump-ir-after=specialize", "-fdebug-dump-ir-after=flatten",
         "-fdebug-dump-ir-after=independence"]


def main() -> None:
    compiler, *sources = sys.argv[1:]

    def output(*arguments: str) -> str:
        return subprocess.check_output([compiler, "-fc1", "-O1", openmp, "-w", "-o", "-", *arguments], text=True)

    def code(path: str) -> str:
        """As LLVM IR, where the order of constants, and those that nothing uses, leave no trace."""
        return subprocess.check_output(["mlir-translate", "--mlir-to-llvmir"], input=output("-emit-mlir", path), text=True)

    for source, dump in zip(sources, itertools.cycle(DUMPS)):
        openmp = "-fopenmp-simd" if "-fopenmp-simd" in Path(source).read_text() else "-fopenmp"
        text = output(dump, source)
        Path("dump.rir").write_text(text)
        if output("-fdebug-dump-ir", "dump.rir") != text:
            sys.exit(f"{source}: the text of {dump} does not read back as itself")
        if code("dump.rir") != code(source):
            sys.exit(f"{source}: the text of {dump} gives other code")


main()
