"""What the translations add to a start: `python -m benchmarks.languages`.

Each start is a new process that imports the bot and prepares its commands for Discord.
"""

import asyncio
import statistics
import subprocess
import sys
import time
from pathlib import Path

from bot import i18n

RUNS = 5
# The languages that a start has files for, and whether it goes on to use every one.
CASES = {
    "English and Japanese": ("ja", "start"),
    "every language": (",".join(i18n.FILES), "start"),
    "every language, once each has been used": (",".join(i18n.FILES), "use"),
}


def start(codes, then):
    """Print this process's CPU time in seconds and its memory in kB."""
    for code in set(i18n.FILES) - set(codes.split(",")):
        del i18n.FILES[code]
    # Only now, since the commands list the languages as they are imported.
    from bot.app import create_bot
    from bot.chat import sync, text
    from bot.settings import Settings

    tree = create_bot(Settings()).tree
    assert asyncio.run(sync.wanted(tree, user_installs=True))
    for code in i18n.FILES if then == "use" else ():
        with i18n.speaking(code):
            text.listing([text.duration(60), text.date(1)])
    memory = Path("/proc/self/status").read_text(encoding="utf-8").split("VmRSS:")[1].split()[0]
    print(time.process_time(), memory)


def measure(arguments):
    command = [sys.executable, "-m", "benchmarks.languages", *arguments]
    return [float(each) for each in subprocess.check_output(command).split()]


def main():
    # The cases take turns, so that a busy moment falls on them all.
    runs = [[measure(arguments) for arguments in CASES.values()] for _ in range(RUNS)]
    medians = [
        [statistics.median(figures) for figures in zip(*case, strict=True)]
        for case in zip(*runs, strict=True)
    ]
    base_seconds, base_memory = medians[0]
    print(f"{len(i18n.languages())} languages")
    for name, (seconds, memory) in zip(CASES, medians, strict=True):
        print(
            f"{name}: {seconds:.2f} s of CPU ({seconds / base_seconds:.2f} times), "
            f"{memory / 1024:.0f} MB ({memory / base_memory:.2f} times)"
        )


if __name__ == "__main__":
    if sys.argv[1:]:
        start(*sys.argv[1:])
    else:
        main()
