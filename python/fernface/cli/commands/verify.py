from pathlib import Path
from typing import Annotated

import typer

from fernface.cli import recognition as shared
from fernface.cli.terminal import print_record
from fernface.embedding import Embedder
from fernface.recognition import verify


def command(
    first: Annotated[Path, typer.Argument(help="A photo of one person.")],
    second: Annotated[Path, typer.Argument(help="Another.")],
    largest: Annotated[bool, typer.Option("--largest", help="Take the largest of several faces.")] = False,
    embedder: shared.EmbedderName = "bundled",
    preprocessing: shared.Preprocessing = None,
    false_accept_rate: shared.FalseAcceptRate = None,
    threshold: shared.Threshold = None,
) -> None:
    """Say whether two photos show the same person. The exit status is 0 for either answer."""
    verdict = verify(
        first, second, Embedder(embedder, preprocessing=preprocessing), false_accept_rate,
        threshold=threshold, largest=largest,
    )  # fmt: skip
    scores = {"score": round(verdict.score, 4), "threshold": round(verdict.threshold, 4)}
    quality = verdict.quality and round(verdict.quality, 3)
    print_record({"paths": [str(first), str(second)], "same": verdict.same, **scores, "quality": quality})
