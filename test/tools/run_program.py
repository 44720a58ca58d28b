"""Compiles a self-checking program in several ways and runs it.

usage: run_program.py RFLANG SOURCE [ARGUMENT...]

The arguments go to the compiler. All runs must succeed, leak nothing and print the same, which is then printed once.
For another target, the host's build is one of them, unless the arguments have an object.
"""

import difflib
import os
import subprocess
import sys
from pathlib import Path

TIME_LIMIT_S = 120

OLDER_PROCESSOR = str(Path(__file__).with_name("older_processor.f90"))
NOT_OUR_LEAKS = Path(__file__).with_name("not_our_leaks.txt")

# LeakSanitizer fails a program that ends with memory which nothing points to. It replaces `malloc`, and the runtime
# then keeps no freed blocks, so the builds without it are the ones that test that cache.
LEAK_CHECK = "-Wl,--push-state,--no-as-needed,-llsan,--pop-state"

# A longer backtrace would reach libomp from any parallel region, and so excuse the leaks there.
LEAK_OPTIONS = f"malloc_context_size=3:print_suppressions=0:suppressions='{NOT_OUR_LEAKS}'"

# Temporaries are handled in one way at -O0 and in another from -O1, so leaks are looked for in both.
BUILDS = {
    "O0": ["-O0", LEAK_CHECK],
    "O2": ["-O2"],
    "O3-native": ["-O3", "-march=native"],
    "O2-lto": ["-O2", "-flto"],
    "O2-older": ["-O2", OLDER_PROCESSOR, LEAK_CHECK],
    "O3-older": ["-O3", OLDER_PROCESSOR],
}

SVE = "-march=armv8.2-a+sve"

# LeakSanitizer does not run under the emulators.
BUILDS_FOR_TARGET = {
    "aarch64-linux-gnu": {"O0": ["-O0"], "O2": ["-O2"], "O3-sve": ["-O3", SVE], "O2-sve-lto": ["-O2", SVE, "-flto"]},
    "x86_64-w64-mingw32": {"O0": ["-O0"], "O2": ["-O2"], "O3-native-lto": ["-O3", "-march=native", "-flto"]},
}


def commands(compiler: str, arguments: list[str]) -> dict[str, list[str]]:
    target = os.environ.get("RFLANG_TEST_TARGET")
    is_for_host_too = not any(word.endswith(".o") for word in arguments)
    builds = BUILDS_FOR_TARGET[target] if target else BUILDS
    host = {"host": [os.environ["RFLANG_TEST_COMPILER"], *arguments]} if target and is_for_host_too else {}
    return host | {build: [compiler, *arguments, *options] for build, options in builds.items()}


def build_and_run(build: str, command: list[str]) -> bytes:
    program = f"./program-{build}"
    if subprocess.run([*command, "-o", program], check=False).returncode:
        sys.exit(f"{program} does not compile")
    environment = {**os.environ, "LSAN_OPTIONS": LEAK_OPTIONS}
    result = subprocess.run(
        [program], input=b"", stdout=subprocess.PIPE, env=environment, timeout=TIME_LIMIT_S, check=False
    )
    if result.returncode:
        sys.stderr.buffer.write(result.stdout)
        sys.exit(f"{program} ends with status {result.returncode}")
    return result.stdout


def lines(output: bytes) -> list[str]:
    return output.decode(errors="replace").splitlines()


def main() -> None:
    (first, first_command), *others = commands(sys.argv[1], sys.argv[2:]).items()
    expected = build_and_run(first, first_command)
    for build, command in others:
        output = build_and_run(build, command)
        if output != expected:
            sys.exit("\n".join(difflib.unified_diff(lines(expected), lines(output), first, build, lineterm="")))
    sys.stdout.buffer.write(expected)


if __name__ == "__main__":
    main()
