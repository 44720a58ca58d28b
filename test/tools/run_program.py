"""Compiles a self-checking program at -O0 and -O2 and runs it.

usage: run_program.py RFLANG SOURCE [ARGUMENT...]

The arguments go to the compiler. Both runs must succeed and print the same, which is then printed once.
"""

import difflib
import subprocess
import sys

TIME_LIMIT_S = 120


def build_and_run(compiler: list[str], level: str) -> bytes:
    program = f"./program{level}"
    if subprocess.run([*compiler, level, "-o", program], check=False).returncode:
        sys.exit(f"the program does not compile at {level}")
    result = subprocess.run([program], input=b"", stdout=subprocess.PIPE, timeout=TIME_LIMIT_S, check=False)
    if result.returncode:
        sys.stderr.buffer.write(result.stdout)
        sys.exit(f"the program ends with status {result.returncode} at {level}")
    return result.stdout


def main() -> None:
    plain, optimized = (build_and_run(sys.argv[1:], level) for level in ("-O0", "-O2"))
    if plain != optimized:
        lines = (output.decode(errors="replace").splitlines() for output in (plain, optimized))
        sys.exit("\n".join(difflib.unified_diff(next(lines), next(lines), "-O0", "-O2", lineterm="")))
    sys.stdout.buffer.write(plain)


if __name__ == "__main__":
    main()
