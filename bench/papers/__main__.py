"""Reruns the papers' recognition experiments and rewrites docs/papers.md: `python bench/papers`."""

import os
import platform
import sys
import warnings
from pathlib import Path

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import classifiers
import contours
import cross_warp
import expressions

import fernface as ff

DOCS = Path(__file__).parents[2] / "docs"
INTRODUCTION = """# The papers' results, rerun

`FERNFACE_DATA=... python bench/papers` writes this page; it needs the `plot` extra. The papers' own data
need agreements or are private, so each section names what stood in. The stand-ins are reduced copies of
public sets, and the figures show trends rather than a like-for-like comparison. Accuracy is rank-1, in
percent. Times are for one core of {processor}, with {level} kernels. [Classic recognisers](classifiers.md)
explains the methods.
"""


def processor():
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.machine())


if not os.environ.get("FERNFACE_DATA"):
    sys.exit("set FERNFACE_DATA to the folder of data sets")
# One photo a person is the experiment, not a mistake.
warnings.filterwarnings("ignore", "The number of unique classes")
data = Path(os.environ["FERNFACE_DATA"])
sections = [INTRODUCTION.format(processor=processor(), level=ff.simd.level())]
for module in (cross_warp, classifiers, expressions):
    print(module.__doc__, file=sys.stderr)
    sections.append(module.section(data))
print(contours.__doc__, file=sys.stderr)
sections.append(contours.section(data, DOCS))
(DOCS / "papers.md").write_text("\n".join(sections), encoding="utf-8")
