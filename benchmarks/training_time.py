"""Time training as an admin runs it, with no cached encoder outputs.

python -m benchmarks.training_time DATA [RECORDS]
"""

import random
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.screens import open_desk

SETS = {"stance": "fnc1", "fabrication": "ax_to_grind"}


def timed(name, path, count):
    from verification.console.terminal import read_files
    from verification.engine.encoders.pretrained import READERS
    from verification.engine.tasks import get_task
    from verification.registry.active import active_tools
    from verification.registry.candidates import train_candidate

    task, tools = get_task(name), active_tools()
    records = random.Random(0).sample(read_files(task, [path]), count)
    tools.encoders.load(READERS)
    clock, cpu = time.monotonic(), time.process_time()
    train_candidate(task, records, tools, "adapt", ablate=False, terms={}, progress=lambda *_: None)
    return time.monotonic() - clock, time.process_time() - cpu


def main():
    data, count = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 2000
    print("| Task | Records | Seconds | CPU-seconds |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as home:
        open_desk(home)
        for name, data_set in SETS.items():
            clock, cpu = timed(name, data / name / f"{data_set}.jsonl.gz", count)
            print(f"| {name} | {count} | {clock:.0f} | {cpu:.0f} |", flush=True)


if __name__ == "__main__":
    main()
