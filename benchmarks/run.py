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
from editor import Editor

EXAMPLES = Path(__file__).parent.parent / "examples"
SKILLCHECK = str(Path(sys.executable).with_name("skillcheck"))
_edits = count()


class Job(NamedTuple):
    name: str
    # A process to start, or something to do to one that is running.
    command: list[object] | Callable[[], object]
    before: Callable[[], object] = lambda: None


class Bench:
    def __init__(self, scratch: Path, rounds: int) -> None:
        self.scratch = scratch
        self.rounds = rounds
        self.cache = scratch / "cache"
        self.environment = os.environ | {"SKILLCHECK_CACHE_DIR": str(self.cache)}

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
            size = f"{memory} MB" if memory else ""
            print(f"| {name} | {seconds[name]:.2f} s | {ratio:.2f} | {size} |", flush=True)

    def _time(self, job: Job) -> tuple[float, int]:
        start = time.perf_counter()
        if callable(job.command):
            job.command()
            return time.perf_counter() - start, 0
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen([*map(str, job.command)], env=self.environment, **quiet)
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
        commit = "git -c user.name=bench -c user.email=bench@example.invalid commit -qm Start"
        subprocess.run(f"git init -q && git add -A && {commit}", shell=True, cwd=root, check=True)
        return root


def edit(path: Path, old: str, new: str) -> Callable[[], object]:
    """Each call puts a new number in place of the braces."""
    original = path.read_bytes()
    return lambda: path.write_bytes(original.replace(old.encode(), new.format(next(_edits)).encode(), 1))


def commands(bench: Bench, root: Path, baseline: Job, *edits: Job) -> None:
    """The first edit changes the code. The cold jobs run apart, since they empty the cache."""
    configuration = root / ".skillcheck.yaml"
    bench.compare(
        baseline,
        bench.cold("`init`, empty cache", "init", root),
        bench.cold("`check`, empty cache", "check", root, before=lambda: configuration.unlink(True)),
        bench.cold("`sync --all --diff`, empty cache", "sync", "--all", "--diff", root),
    )
    bench.compare(baseline, *edits)
    subprocess.run("git checkout -q . && git clean -fq", shell=True, cwd=root, check=True)
    change = edits[0].before
    since = ("check", "--since", "HEAD", root)
    bench.compare(
        baseline, bench.cold("`check --since HEAD`, a default changed, empty cache", *since, before=change)
    )
    bench.compare(
        baseline,
        Job("`check --since HEAD`, a default changed", [SKILLCHECK, *since], change),
        Job("`changes HEAD`, a default changed", [SKILLCHECK, "changes", "HEAD", "--root", root], change),
        Job("`sync --all --diff`, a default changed", [SKILLCHECK, "sync", "--all", "--diff", root], change),
    )


def unity_skills(bench: Bench, source: Path, bare_parse: Path) -> None:
    root = bench.checkout(source, "unity-skills")
    baseline = Job("bare-parse", [sys.executable, bare_parse, root])
    code = root / "SkillsForUnity/Editor/Skills/GameObjectSkills.cs"
    other_code = code.with_name("LightSkills.cs")
    third_code = code.with_name("CameraSkills.cs")
    doc = root / "SkillsForUnity/unity-skills~/skills/gameobject/SKILL.md"
    check = [SKILLCHECK, "check", root]
    commands(
        bench,
        root,
        baseline,
        Job("`check`, a default changed", check, edit(code, "float x = 0", "float x = {}")),
        Job("`check`, a C# comment edited", check, edit(other_code, "using ", "/* {} */ using ")),
        Job("`check`, a doc edited", check, edit(doc, "\n## ", "\nEdit {}.\n\n## ")),
        Job("`check`, a skill renamed", check, edit(third_code, '"camera_create"', '"camera_create{}"')),
        Job("`check`, a file added", check, lambda: (root / f"notes{next(_edits)}.txt").touch()),
    )
    in_the_editor(bench, root, baseline, doc, code)


def in_the_editor(bench: Bench, root: Path, baseline: Job, doc: Path, code: Path) -> None:
    editor = Editor([SKILLCHECK, "lsp"], root, bench.environment)

    def typing(file: Path, old: str, new: str) -> Callable[[], object]:
        text = file.read_text("utf-8")
        editor.open(file)
        return lambda: editor.edit(file, text.replace(old, new.format(next(_edits)), 1))

    bench.compare(baseline, Job("The editor, a doc edited", typing(doc, "\n## ", "\nEdit {}.\n\n## ")))
    bench.compare(baseline, Job("The editor, a default changed", typing(code, "float y = 0", "float y = {}")))
    editor.close()


def small(bench: Bench) -> None:
    root = bench.checkout(EXAMPLES / "greenhouse", "greenhouse")
    change = edit(root / "BedTools.cs", "litres = 2", "litres = {}")
    baseline = Job("Python, doing nothing", [sys.executable, "-c", ""])
    commands(bench, root, baseline, Job("`check`, a default changed", [SKILLCHECK, "check", root], change))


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
    parser.add_argument("--small", action="store_true", help="the bundled MCP server")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    print("| Work | Median | Ratio | Largest process |\n|---|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), options.rounds)
        if options.unity_skills:
            unity_skills(bench, options.unity_skills, options.bare_parse)
        if options.small:
            small(bench)
        if options.collection:
            collection(bench, options.collection)
        if options.scale:
            scale(bench, options.scale)


if __name__ == "__main__":
    main()
