"""Times Upwell against its peers and its limits, and rewrites those rows of the table in docs/performance.md."""

import argparse
import json
import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import splishsplash
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
THREADS = len(os.sched_getaffinity(0))
CELL = 1 / 64
DAM_BREAK = f"""
domain = {{ size = [1, 1, 1], cell = {CELL} }}
time = {{ duration = 1, fps = 16, step = {1 / 256} }}
solver.tolerance = 1e-3
output.surface = false
liquid = [{{ box = {{ min = [0, 0, 0], max = [0.4, 0.6, 1] }} }}]
"""


@dataclass(frozen=True)
class Row:
    work: str
    against: str
    own: float
    other: float
    unit: str = "s"

    def __str__(self) -> str:
        ratio = self.other / self.own
        verdict = f"{ratio:.0%} of the limit" if self.unit == "ns" else f"**{ratio:.1f} times** as fast"
        times = f"{self.own:.3g} {self.unit} | {self.other:.3g} {self.unit}"
        return f"| {self.work} | {self.against} | {times} | {verdict} |"


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def seconds_of(*command: str | Path) -> float:
    start = time.perf_counter()
    output_of(*command)
    return time.perf_counter() - start


def bake_dam_break(folder: Path, *options: str) -> float:
    (folder / "scene.toml").write_text(DAM_BREAK)
    where = ("--out", folder / "bake", "--overwrite")
    return seconds_of(BUILD / "upwell", "run", folder / "scene.toml", *where, "--backend", "cpu", "--quiet", *options)


def mantaflow(folder: Path) -> Iterator[Row]:
    before = bake_dam_break(folder)
    script = Path(__file__).with_name("mantaflow.py")
    output_of("blender", "-b", "--factory-startup", "-t", str(THREADS), "--python", script, "--", folder / "result")
    seconds, particles = (folder / "result").read_text().split()
    print(f"Mantaflow had {particles} particles")
    yield Row("A second of the dam break", "Mantaflow", (before + bake_dam_break(folder)) / 2, float(seconds))


def hypre(_folder: Path) -> Iterator[Row]:
    ranks = ("mpirun", "--allow-run-as-root", "--use-hwthread-cpus", "-n", str(THREADS))
    own = output_of(BUILD / "upwell_poisson").split()
    other = output_of(*ranks, BUILD / "upwell_poisson", "hypre").split()
    print(f"Iterations and residual: Upwell {own[1:]}, hypre {other[1:]}")
    yield Row("Poisson's equation", "hypre", float(own[0]), float(other[0]))


def time_splashsurf(clouds: list[NDArray[np.float32]], detail: int, subdomains: bool) -> float:
    import pysplashsurf  # Its threads must not be there when SPlisHSPlasH's process is forked.

    start = time.perf_counter()
    for cloud in clouds:
        # These two count in radii, whatever its help says.
        result = pysplashsurf.reconstruct_surface(
            cloud, particle_radius=CELL / 4, smoothing_length=2, cube_size=4 / detail, subdomain_grid=subdomains
        )
        assert result.grid.cell_size == CELL / detail
    return time.perf_counter() - start


def splashsurf(folder: Path) -> Iterator[Row]:
    bake_dam_break(folder, "--set", "output.particles=true", "--set", "time.fps=4")
    files = sorted((folder / "bake" / "particles").iterdir())
    frames = [np.frombuffer(file.read_bytes().split(b"end_header\n", 1)[1], "<f4").reshape(-1, 7) for file in files]
    clouds = [np.ascontiguousarray(frame[:, :3]) for frame in frames]
    for detail in (1, 2, 4):
        options = ("--set", f"surface.detail={detail}", "--backend", "cpu", "--quiet")
        own = seconds_of(BUILD / "upwell", "surface", folder / "bake", *options)
        other = min(time_splashsurf(clouds, detail, subdomains) for subdomains in (True, False))
        yield Row(f"A mesh at `surface.detail` {detail}", "splashsurf", own / len(clouds), other / len(clouds))


def sph(folder: Path) -> Iterator[Row]:
    own = splishsplash.time_upwell(BUILD / "upwell", THREADS, folder)
    with ProcessPoolExecutor(1) as process:
        other = process.submit(splishsplash.time_peer, THREADS, folder).result()
    print(own, other, sep="\n")
    yield Row("A second of SPH", "SPlisHSPlasH", own.seconds, other.seconds)


def limits(folder: Path) -> Iterator[Row]:
    print(output_of(BUILD / "upwell_bench", "--benchmark_filter=^limits", f"--benchmark_out={folder / 'limits'}"))
    figures = json.loads((folder / "limits").read_text())["benchmarks"][0]
    for key, least in figures.items():
        if key.startswith("ns at least: "):
            _, limit, stage = key.split(": ")
            yield Row(f"`{stage}`", limit, figures[f"ns a particle: {stage}"], least, "ns")


PARTS: dict[str, Callable[[Path], Iterator[Row]]] = {
    part.__name__: part for part in (sph, mantaflow, hypre, splashsurf, limits)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default all")
    page = ROOT / "docs" / "performance.md"
    for name in parser.parse_args().parts or PARTS:
        with TemporaryDirectory() as folder:
            for row in PARTS[name](Path(folder)):
                print(row, flush=True)
                start = re.escape(f"| {row.work} | {row.against} |")
                page.write_text(re.sub(f"(?m)^{start}.*", str(row), page.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
