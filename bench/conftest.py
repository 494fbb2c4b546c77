"""Fixtures of the benchmark suite. Every figure ends up in one table after the run."""

import os
import re
import time
from pathlib import Path

# Peers and BLAS run on one thread, like fernface.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
    os.environ[variable] = "1"

import pytest  # noqa: E402

import fernface as ff  # noqa: E402

_PAGE = Path(__file__).parent.parent / "docs" / "benchmarks.md"
_rows = []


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
def report(request):
    """Adds a row to the final table: report("Error, %", 4.1)."""

    def add(name, value):
        _rows.append((request.path.stem.removeprefix("test_"), name, value))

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
    parser.addoption(
        "--write-docs", action="store_true", help="replace each file's table in docs/benchmarks.md"
    )


def pytest_terminal_summary(terminalreporter, config):
    page = _PAGE.read_text(encoding="utf-8")
    for topic in dict.fromkeys(topic for topic, _, _ in _rows):
        lines = [f"| {name} | {_text(value)} |" for owner, name, value in _rows if owner == topic]
        table = "\n".join(["| Measure | Result |", "|---|---|", *lines])
        terminalreporter.section(f"{topic} ({ff.simd.level()} kernels)")
        terminalreporter.line(table)
        marker = f"<!-- bench/test_{topic}.py -->\n"
        before, found, after = page.partition(marker)
        page = before + ("" if found else "\n") + marker + table + "\n" + re.sub(r"\A(\|.*\n)*", "", after)
    if config.getoption("--write-docs"):
        _PAGE.write_text(page, encoding="utf-8")


def _text(value):
    return (
        f"{value:,.0f}"
        if isinstance(value, float) and value >= 1000
        else f"{value:.4g}"
        if isinstance(value, float)
        else value
    )
