"""Counts that several threads add to."""

import threading
from collections import Counter


class Tally:
    def __init__(self):
        self._counts, self._lock = Counter(), threading.Lock()

    def add(self, name):
        with self._lock:
            self._counts[name] += 1

    def counts(self):
        with self._lock:
            return self._counts.copy()
