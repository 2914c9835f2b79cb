"""Times whole processes against their baselines, interleaved, and prints medians and ratios.

Each comparison runs where its inputs are given, and leaves them unchanged. Needs Linux or macOS.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple

import generate

EXAMPLES = Path(__file__).parent.parent / "examples"
SKILLCHECK = str(Path(sys.executable).with_name("skillcheck"))
_edits = count()


class Job(NamedTuple):
    name: str
    command: list[object]
    before: Callable[[], object] = lambda: None


class Bench:
    def __init__(self, scratch: Path, rounds: int) -> None:
        self.scratch = scratch
        self.rounds = rounds
        self.cache = scratch / "cache"

    def compare(self, baseline: Job, *jobs: Job) -> None:
        runs: dict[str, list[tuple[float, int]]] = {job.name: [] for job in (baseline, *jobs)}
        for _ in range(self.rounds + 1):
            for job in (baseline, *jobs):
                job.before()
                runs[job.name].append(self._time(job))
        # The first round only warms the disk's cache.
        seconds = {name: median(each for each, _ in timed[1:]) for name, timed in runs.items()}
        for name, timed in runs.items():
            ratio, memory = seconds[name] / seconds[baseline.name], max(peak for _, peak in timed)
            print(f"| {name} | {seconds[name]:.2f} s | {ratio:.2f} | {memory} MB |", flush=True)

    def _time(self, job: Job) -> tuple[float, int]:
        environment = os.environ | {"SKILLCHECK_CACHE_DIR": str(self.cache)}
        start = time.perf_counter()
        process = subprocess.Popen(
            [*map(str, job.command)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment
        )
        _, status, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - start
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            sys.exit(f"{job.name} could not run")
        return elapsed, usage.ru_maxrss // (1024 if sys.platform == "linux" else 1024**2)

    def cold(self, name: str, *arguments: object, before: Callable[[], object] = lambda: None) -> Job:
        return Job(
            name, [SKILLCHECK, *arguments], lambda: (before(), shutil.rmtree(self.cache, ignore_errors=True))
        )

    def checkout(self, source: Path, name: str) -> Path:
        root = shutil.copytree(
            source, self.scratch / name, symlinks=True, ignore=shutil.ignore_patterns(".git")
        )
        subprocess.run("git init -q && git add -A", shell=True, cwd=root, check=True, capture_output=True)
        return root


def edit(path: Path, comment: str) -> Callable[[], object]:
    original = path.read_bytes()
    return lambda: path.write_bytes(original + comment.format(next(_edits)).encode())


def unity_skills(bench: Bench, source: Path, bare_parse: Path) -> None:
    root = bench.checkout(source, "unity-skills")
    code = edit(root / "SkillsForUnity/Editor/Skills/GameObjectSkills.cs", "// {}\n")
    doc = edit(root / "SkillsForUnity/unity-skills~/skills/gameobject/SKILL.md", "\nEdit {}.\n")
    bench.compare(
        Job("bare-parse on Unity-Skills", [sys.executable, bare_parse, root]),
        bench.cold("`inventory`, empty cache", "inventory", root),
        bench.cold("`hosts`, empty cache", "hosts", root),
        bench.cold("`sync --diff`, empty cache", "sync", "--diff", root),
        bench.cold(
            "`init`, empty cache", "init", root, before=lambda: (root / ".skillcheck.yaml").unlink(True)
        ),
        bench.cold("`check`, empty cache", "check", root),
        Job("`check`, one C# file edited", [SKILLCHECK, "check", root], code),
        Job("`check`, one doc edited", [SKILLCHECK, "check", root], doc),
        Job(
            "`check --tracked` (the hook), one C# file edited", [SKILLCHECK, "check", "--tracked", root], code
        ),
        Job("`sync --diff`, one C# file edited", [SKILLCHECK, "sync", "--diff", root], code),
    )


def scale(bench: Bench, source: Path) -> None:
    generate.tenfold(source, bench.scratch / "tenfold")
    bench.compare(
        bench.cold("`check` on Unity-Skills", "check", source),
        bench.cold("`check` on ten times Unity-Skills", "check", bench.scratch / "tenfold"),
    )
    project = EXAMPLES / "unity-project"
    generate.library(project, bench.scratch / "library")
    bench.compare(
        bench.cold(
            "`check` on a small Unity project", "check", shutil.copytree(project, bench.scratch / "small")
        ),
        bench.cold("the same with 200,000 files in Library/", "check", bench.scratch / "library"),
    )
    results = bench.scratch / "results.xml"
    generate.results("Lantern.Tests.OptionalPackages.DecalSkillsLiveTests.", results)
    floors = ("floors", results, "--lane", "2022", "--root", EXAMPLES / "lantern")
    bench.compare(bench.cold("`floors` on 100 MB of results", *floors))


def collection(bench: Bench, source: Path) -> None:
    root = shutil.copytree(source, bench.scratch / "collection" / source.name, symlinks=True)
    bench.compare(
        Job("agnix on the collection", [shutil.which("agnix") or sys.exit("agnix is not installed"), root]),
        bench.cold("`hosts`, empty cache", "hosts", root),
        bench.cold("`check`, empty cache", "check", root),
        Job("`check`, nothing edited", [SKILLCHECK, "check", root]),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unity-skills", type=Path, metavar="CHECKOUT")
    parser.add_argument(
        "--bare-parse", type=Path, metavar="SCRIPT", default=Path(__file__).with_name("bare_parse.py")
    )
    parser.add_argument(
        "--scale", type=Path, metavar="CHECKOUT", help="generated inputs; takes a few minutes"
    )
    parser.add_argument("--collection", type=Path, metavar="FOLDER", help="a folder of skills")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    print("| Work | Median | Ratio | Largest process |\n|---|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), options.rounds)
        if options.unity_skills:
            unity_skills(bench, options.unity_skills, options.bare_parse)
        if options.collection:
            collection(bench, options.collection)
        if options.scale:
            scale(bench, options.scale)


if __name__ == "__main__":
    main()
