"""The marker's end of runner.py: sends it cells, and outlives any that crash or never end."""

import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import time
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any

Result = dict[str, Any]
NOTHING: Result = {"verdicts": [], "errors": [], "printed": "", "shown": []}
STOPPED = "Stopped: "
ENVIRONMENT = {
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "NBGRADER_EXECUTION": "autograde",
    "OMP_NUM_THREADS": "1",  # a process with threads cannot safely fork
    "OPENBLAS_NUM_THREADS": "1",
}


class Runner:
    """The process in which students' code runs. It ends when this object does."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._start()

    def _start(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", Path(__file__).with_name("runner.py")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ENVIRONMENT,
            start_new_session=True,  # Ctrl+C must stop the marker, and not fail an answer
        )
        self.stop = weakref.finalize(self, _stop, self.process)

    def run(self, cells: list[dict[str, Any]], folder: Path, student: str) -> list[Result]:
        """Each cell's result. A cell that ends the process is left out, and the rest run again."""
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch, "results")
            job = {"cells": cells, "folder": str(folder), "student": student, "results": file}
            assert self.process.stdin and self.process.stdout
            pickle.dump(job | {"seconds": self.seconds}, self.process.stdin)
            self.process.stdin.flush()
            if not self.process.stdout.readline():
                self.stop()
                self._start()
            results = [json.loads(line) for line in file.read_bytes().split(b"\n")[1:-1]]
            waited = time.time() - file.stat().st_mtime
        if (fatal := len(results)) == len(cells):
            return results
        slow = waited > 0.95 * self.seconds
        cause = f"it ran for over {self.seconds:g} seconds." if slow else "it crashed Python."
        results = self.run(cells[:fatal] + cells[fatal + 1 :], folder, student)
        return [*results[:fatal], NOTHING | {"errors": [STOPPED + cause]}, *results[fatal:]]


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()
    process.communicate()
