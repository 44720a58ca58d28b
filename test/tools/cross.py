"""Lets a test that was written for the host build and run its programs for another target.

usage: cross.py compile ARGUMENT...      the compiler; a program that it links becomes a script that runs it
       cross.py run PROGRAM ARGUMENT...  what such a script does

lit.cfg.py sets the variables below.
"""

import os
import shlex
import signal
import subprocess
import sys
import threading
from io import BufferedReader

COMPILER = os.environ["RFLANG_TEST_COMPILER"]
TARGET = os.environ["RFLANG_TEST_TARGET"]
LIBRARIES = os.environ["RFLANG_TEST_LIBRARIES"]
IS_WINDOWS = "mingw" in TARGET

# Wine's status is the last byte of an exception's code. These are of a bad address, arithmetic and a full stack.
EXCEPTIONS = {0x05, 0x1D, *range(0x8D, 0x97), 0xB4, 0xB5, 0xFD}


def compile_for_target(arguments: list[str]) -> int:
    if arguments[0] == "-fc1":
        return subprocess.call([COMPILER, "-fc1", "-triple", TARGET, *arguments[1:]])
    if not IS_WINDOWS:
        arguments = ["-march=armv8.2-a+sve" if word == "-march=native" else word for word in arguments]
    command = [COMPILER, f"--target={TARGET}", *arguments]
    if not {"-c", "-S", "-E", "-fsyntax-only"}.isdisjoint(arguments):
        return subprocess.call(command)
    if "-shared" in arguments:
        return subprocess.call([*command, f"-L{LIBRARIES}"])
    script = os.path.abspath(arguments[arguments.index("-o") + 1] if "-o" in arguments else "a.out")
    status = subprocess.call([*command, f"-L{LIBRARIES}", "-o", f"{script}.exe"])
    if status == 0:
        runner = [sys.executable, "-S", __file__, "run", f"{script}.exe"]
        with open(script, "w", encoding="utf-8") as file:
            file.write(f'#!/bin/sh\nexec {shlex.join(runner if IS_WINDOWS else qemu(script))} "$@"\n')
        os.chmod(script, 0o755)
    return status


def qemu(script: str) -> list[str]:
    """The program takes the script for itself, so that it can start itself again."""
    settings = ["-L", f"/usr/{TARGET}", "-E", f"LD_LIBRARY_PATH={LIBRARIES}", "-0", script]
    return ["qemu-aarch64", *settings, f"{script}.exe"]


def copy_as_unix_text(source: BufferedReader, descriptor: int) -> None:
    with open(descriptor, "wb", buffering=0, closefd=False) as output:
        for line in source:
            output.write(line.replace(b"\r\n", b"\n"))


def run_under_wine(arguments: list[str]) -> int:
    """The output has Unix's line ends, and an exception becomes a signal, so that the same checks hold."""
    errors = subprocess.STDOUT if os.path.sameopenfile(1, 2) else subprocess.PIPE
    environment = {**os.environ, "WINEPATH": LIBRARIES, "LC_ALL": "C.UTF-8"}
    with subprocess.Popen(["wine", *arguments], stdout=subprocess.PIPE, stderr=errors, env=environment) as wine:
        pipes = [(pipe, descriptor) for pipe, descriptor in [(wine.stdout, 1), (wine.stderr, 2)] if pipe]
        copiers = [threading.Thread(target=copy_as_unix_text, args=pair) for pair in pipes]
        for copier in copiers:
            copier.start()
        for copier in copiers:
            copier.join()
    if wine.returncode in EXCEPTIONS:
        signal.raise_signal(signal.SIGTERM)
    return wine.returncode


if __name__ == "__main__":
    sys.exit({"compile": compile_for_target, "run": run_under_wine}[sys.argv[1]](sys.argv[2:]))
