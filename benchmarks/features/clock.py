"""The stopwatch, which runs only while a user would wait."""

import time
from statistics import median


class Clock:
    def __init__(self):
        self.laps = []

    def __enter__(self):
        self.began = time.perf_counter()

    def __exit__(self, *error):
        self.laps.append(time.perf_counter() - self.began)

    def read(self):
        """The median of the laps since the last reading."""
        laps, self.laps = self.laps, []
        return median(laps)
