"""Slices every part with PrusaSlicer. Run it as `python -m benchmarks.printing [LAYER_MM]`."""

import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from gassy_mechanics import cow, export
from gassy_mechanics.sizes import BED, Sizes

# The speeds are PrusaSlicer's own defaults, which are those of a slow printer.
SETTINGS = (
    f"--bed-shape=0x0,{BED:g}x0,{BED:g}x{BED:g},0x{BED:g}",
    f"--max-print-height={BED:g}",
    "--perimeters=3",
    "--fill-density=10%",
    "--fill-pattern=grid",
    "--filament-density=1.24",
    "--skirts=0",
)
LAYER_MM = 0.2
HOURS = {"d": 24, "h": 1, "m": 1 / 60, "s": 1 / 3600}


class Job(NamedTuple):
    grams: float
    hours: float


def sliced(path: Path, layer_mm: float = LAYER_MM) -> Job:
    with tempfile.TemporaryDirectory() as folder:
        gcode = Path(folder, "part.gcode")
        options = [*SETTINGS, f"--layer-height={layer_mm:g}", f"--datadir={folder}"]
        command = ["prusa-slicer", "--export-gcode", *options, f"--output={gcode}", str(path)]
        subprocess.run(command, check=True, capture_output=True)
        notes = dict(re.findall(r"^; (.+?) = (.+)", gcode.read_text(), re.MULTILINE))
    time = re.findall(r"(\d+)([dhms])", notes["estimated printing time (normal mode)"])
    hours = sum(int(count) * HOURS[unit] for count, unit in time)
    return Job(float(notes["total filament used [g]"]), hours)


def main(layer_mm: float) -> None:
    d = Sizes()
    jobs: dict[str, list[Job]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        export.write(Path(folder), d)
        for name, part in cow.parts(d).items():
            job = sliced(Path(folder, part.folder, f"{name}.stl"), layer_mm)
            print(f"{name}: {part.copies} of {job.grams:.0f} g, {job.hours:.1f} h", flush=True)
            for total in (part.folder, "all"):
                jobs[total] += [job] * part.copies
    for total, some in sorted(jobs.items()):
        grams, hours = map(sum, zip(*some, strict=True))
        print(f"{total}: {grams:.0f} g, {hours:.2f} h")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else LAYER_MM)
