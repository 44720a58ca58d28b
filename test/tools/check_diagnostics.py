"""Compares the messages about a file with those that its comments expect.

usage: check_diagnostics.py RFLANG SOURCE [ARGUMENT...]

`!ERROR: TEXT`, `!WARNING: TEXT`, `!PORTABILITY: TEXT` and `!NOTE: TEXT` each expect one message that contains TEXT,
about the next line that is not such a comment. A missing message fails the test, and so does an extra one.
The arguments go to the compiler, which only checks the source unless one of them is `-c`.
"""

import json
import re
import subprocess
import sys
from typing import NamedTuple

EXPECTATION = re.compile(r"\s*!\s*(ERROR|WARNING|PORTABILITY|NOTE):\s*(.*\S)")
MESSAGE = re.compile(r"^(.+?):(\d+):\d+: (error|warning|portability|note): (.*)$", re.MULTILINE)


class Message(NamedTuple):
    line: int
    severity: str
    text: str


def expected_messages(path: str) -> list[Message]:
    messages: list[Message] = []
    waiting: list[re.Match[str]] = []
    with open(path, encoding="utf-8", errors="replace") as source:
        for number, line in enumerate(source, 1):
            if match := EXPECTATION.match(line):
                waiting.append(match)
            else:
                messages += [Message(number, match[1].lower(), match[2]) for match in waiting]
                waiting.clear()
    if waiting:
        sys.exit("an expectation has no line after it")
    return messages


def notes(command: list[str], path: str) -> list[Message]:
    """Text shows these as labels, so they are read from JSON. One in another file has no comment to expect it."""
    result = subprocess.run([*command, "-fdiagnostics-format=json"], capture_output=True, text=True, check=False)
    messages = [message for line in result.stderr.splitlines() if line.startswith("[") for message in json.loads(line)]
    return [
        Message(place["caret"]["line"], "note", note["message"])
        for message in messages
        for note in message["children"]
        for place in note["locations"]
        if place["caret"]["file"] == path
    ]


def main() -> None:
    rflang, path, *arguments = sys.argv[1:]
    action = [] if "-c" in arguments else ["-fsyntax-only"]
    command = [rflang, *action, "-fmax-errors=0", *arguments, path]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    found = MESSAGE.finditer(result.stderr)
    actual = [Message(int(match[2]) if match[1] == path else 0, match[3], match[4]) for match in found]
    if actual:
        actual += notes(command, path)

    expected = expected_messages(path)
    faults: list[str] = []
    # The longest first, so that a short text does not take the message of a longer one.
    for wanted in sorted(expected, key=lambda message: -len(message.text)):
        matching = [message for message in actual if message[:2] == wanted[:2] and wanted.text in message.text]
        if matching:
            actual.remove(matching[0])
        else:
            faults.append(f"line {wanted.line}: missing {wanted.severity}: {wanted.text}")
    faults += [f"line {message.line}: unexpected {message.severity}: {message.text}" for message in actual]
    status = int(any(message.severity == "error" for message in expected))
    if result.returncode != status:
        faults.append(f"the exit status is {result.returncode}, not {status}:\n{result.stderr}")
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
