"""A class on a real JupyterHub: each student runs a lesson, then moves a slider every 2 seconds.

It makes system accounts, and removes them, so run it as root on a machine that you can spare.
Then one student goes through all the lessons, for the memory that a sitting needs.
"""

import argparse
import asyncio
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "hub"))
import real_hub
from pupil import go_through_the_lessons, open_lesson

PAUSE = 2  # seconds between moves
AUTOSAVE = 120  # seconds, as in JupyterLab


class Student:
    def __init__(self, hub, name, lesson, failures):
        self.hub, self.name, self.lesson, self.failures = hub, name, lesson, failures
        self.random, self.waits = random.Random(hub.students.index(name)), []

    async def attempt(self, step):
        try:
            await step
        except Exception as error:
            self.failures.append(f"{self.name}: {error!r}")

    async def run_lesson(self):
        self.tab = await open_lesson(self.hub, self.name, self.lesson)
        await self.tab.run_all()
        self.widget, model = self.random.choice(list(self.tab.explorers.items()))
        self.state, self.sliders = model["state"], model["_frame"]["sliders"]

    async def move(self):
        """The player's messages for a jump along a track, which no frame sent ahead foresees."""
        slider = self.random.choice(self.sliders)
        name, stops = slider["name"], slider["stops"]
        at = self.random.randrange(len(stops))
        self.state = self.state | {name: stops[at]}
        self.waits.append(await self.fetch([self.state]))
        update = {"method": "update", "state": {"state": self.state}, "buffer_paths": []}
        self.tab.send("comm_msg", {"comm_id": self.widget, "data": update})
        await asyncio.sleep(0.08)
        near = [at + step for step in (1, -1, 2, -2) if 0 <= at + step < len(stops)]
        await self.fetch([self.state | {name: stops[index]} for index in near])

    async def fetch(self, states):
        data = {"method": "custom", "content": {"id": self.random.random(), "states": states}}
        start = time.perf_counter()
        replies = await self.tab.replies("comm_msg", {"comm_id": self.widget, "data": data})
        if not any(kind == "comm_msg" and buffers for kind, _, buffers in replies):
            raise RuntimeError(f"No frame came for {states[0]} in {self.lesson}")
        return time.perf_counter() - start

    async def explore(self, seconds):
        start = time.monotonic() + self.random.uniform(0, PAUSE)
        save_at = self.random.randrange(AUTOSAVE // PAUSE)
        for turn in range(round(seconds / PAUSE)):
            await asyncio.sleep(start + turn * PAUSE - time.monotonic())
            await self.attempt(self.move())
            if turn % (AUTOSAVE // PAUSE) == save_at:
                await self.attempt(self.tab.save())


def processor_seconds(hub):
    """Used so far by the hub, its proxy, and the students' servers and kernels."""
    top = psutil.Process(hub.process.pid)
    return sum(sum(one.cpu_times()[:4]) for one in [top, *top.children(recursive=True)])


async def measure(hub, minutes, only):
    failures, clock = [], []

    def note():
        clock.append((time.monotonic(), processor_seconds(hub)))

    note()
    with ThreadPoolExecutor(len(hub.students)) as pool:
        list(pool.map(hub.spawn, hub.students))
    note()
    paths = sorted(hub.course(hub.students[0]).glob(f"notebooks/{only}_*.ipynb"))
    lessons = [path.name for path in paths if b"ck.explore." in path.read_bytes()]
    students = [
        Student(hub, name, lessons[number % len(lessons)], failures)
        for number, name in enumerate(hub.students)
    ]
    await asyncio.gather(*(one.attempt(one.run_lesson()) for one in students))
    note()
    await asyncio.gather(*(one.explore(60 * minutes) for one in students))
    note()
    in_class = np.mean([hub.megabytes(name)[1] for name in hub.students])
    for one in students:
        hub.http.delete(f"{hub.url}/hub/api/users/{one.name}/server").raise_for_status()
    real_hub.wait_until(lambda: not any(map(hub.processes, hub.students)))
    hub.spawn(hub.students[0])
    memory, lost = await go_through_the_lessons(hub, hub.students[0])

    count, (resident, sitting) = len(students), np.max(memory, axis=0)
    seconds, work = np.diff(clock, axis=0).T
    waits = 1000 * np.concatenate([one.waits for one in students])
    cores = work[2] / seconds[2] / count
    rows = {
        "Requests that failed": len(failures),
        "Moves, each needing the kernel": len(waits),
        "Wait for a move: median, 95th centile, longest": "{:.0f}, {:.0f}, {:.0f} ms".format(
            *np.percentile(waits, [50, 95, 100])
        ),
        "Moves answered within 250 ms": f"{np.mean(waits <= 250):.1%}",
        "All log in": f"{seconds[0]:.0f} s; {work[0] / count:.1f} s of CPU each",
        "All run a lesson at once": f"{seconds[1]:.0f} s; {work[1] / count:.1f} s of CPU each",
        "Processor while moving sliders": f"{cores:.3f} cores each",
        "Memory with one lesson open": f"{in_class:.0f} MB each",
        "Most memory through all the lessons": f"{sitting:.0f} MB (summed RSS {resident:.0f})",
        "Lessons that lost a variable": len(lost),
    }
    print(f"| {count} students, {minutes:g} minutes, {psutil.cpu_count()} cores | |\n|---|--:|")
    print(*(f"| {name} | {value} |" for name, value in rows.items()), sep="\n")
    # Enough for all to run a lesson in one minute, and to be at most 70% busy with sliders.
    cores_each = max(work[1] / count / 60, cores / 0.7)
    print("\n| Students | Memory, GB | Cores |\n|--:|--:|--:|")
    for size in (30, 100, 300):
        needs = np.ceil([1 + size * sitting / 1000, size * cores_each])
        print(f"| {size} | {needs[0]:.0f} | {needs[1]:.0f} |")
    print(*failures[:10], sep="\n", file=sys.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--lesson", default="??", help="such as 04; by default they are shared out")
    args = parser.parse_args()
    with real_hub.running(args.students) as started:
        asyncio.run(measure(started, args.minutes, args.lesson))
