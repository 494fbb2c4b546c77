"""Markdown for the sections."""

import time


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    cells = ([f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def claims(*rows):
    """Each row is a claim, whether it held, and the evidence."""
    verdicts = [(claim, "Held" if held else "**Did not hold**", evidence) for claim, held, evidence in rows]
    return "The paper's claims, checked against these figures:\n\n" + table(
        ["Claim", "Here", "Evidence"], verdicts
    )


def best_seconds(work, rounds=3):
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)
