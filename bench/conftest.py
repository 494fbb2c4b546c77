"""Fixtures of the benchmark suite, and how a benchmark reports its figures.

Declare each table at the top of the benchmark's file, and fill it through the `report` fixture:

    from tables import Table

    WIDER = Table(
        "detector-wider",                       # its place in the page
        "Faces found on WIDER's test photos.",  # the line that says what it shows
        "Detector",                             # the heading of the rows' names
        chart=("Recall, %",),                   # optional: columns to draw; log=True for wide ranges
    )

    def test_wider(report):
        report(WIDER, "fernface", {"Recall, %": 88.9, "False boxes an image": f"{0.0512:.3f}"})

A cell holds one number, and its column's heading holds the unit. Numbers get four significant digits; format
one yourself for other digits. Rows and columns keep the order in which they first come, and several calls or
tests may fill one row.

The run ends by printing its tables. With `--write-docs`, each also replaces what stands in docs/benchmarks.md
between `<!-- table: detector-wider -->` and `<!-- end -->`, and its chart goes to docs/plots. A run in which
a benchmark fails writes nothing.
"""

import os
import time
from pathlib import Path

# Peers and BLAS run on one thread, like fernface.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
    os.environ[variable] = "1"

import pytest  # noqa: E402

import fernface as ff  # noqa: E402

_tables = {}


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("FERNFACE_DATA"):
        pytest.exit("set FERNFACE_DATA to the folder of data sets")
    return Path(os.environ["FERNFACE_DATA"])


@pytest.fixture(scope="session")
def dlib_models():
    """The folder of dlib's released models."""
    import importlib.util

    return Path(importlib.util.find_spec("face_recognition_models").origin).parent / "models"


@pytest.fixture
def report():
    """report(table, row, {column: value}) fills cells of a `Table`."""

    def add(table, row, cells):
        _tables.setdefault(table.name, table).add(row, cells)

    return add


@pytest.fixture
def race(benchmark):
    """Times fernface's call and its peers' in alternating rounds.

    race(ours, dlib=theirs) gives the median seconds per call under "fernface" and "dlib".
    pytest-benchmark times `ours`; the peers run in its set-up, so all meet the same machine.
    """

    def run(ours, rounds=5, **peers):
        times = {name: [] for name in peers}

        def run_peers():
            for name, peer in peers.items():
                start = time.perf_counter()
                peer()
                times[name].append(time.perf_counter() - start)

        ours()
        benchmark.pedantic(ours, setup=run_peers, rounds=rounds)
        medians = {name: sorted(seconds)[len(seconds) // 2] for name, seconds in times.items()}
        benchmark.extra_info.update(medians)
        return {"fernface": benchmark.stats["median"], **medians}

    return run


def pytest_addoption(parser):
    parser.addoption("--write-docs", action="store_true", help="replace the tables in docs/benchmarks.md")


def pytest_terminal_summary(terminalreporter, exitstatus, config):
    for table in _tables.values():
        terminalreporter.section(f"{table.name} ({ff.simd.level()} kernels)")
        terminalreporter.line(table.markdown())
        if config.getoption("--write-docs") and exitstatus == pytest.ExitCode.OK:
            table.publish()
