import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from fernface._support.progress import silent
from fernface.bulk import Record, tables
from fernface.bulk.jobs import example_record
from fernface.cli import bulk, finding, video
from fernface.cli.outputs import Overwrite, refuse_overwriting
from fernface.cli.terminal import progress_bar, say
from fernface.landmarker import Landmarker
from fernface.recognition import Gallery
from fernface.video import Frame, TrackNames, Video, annotate, newest_frames, write_video


def command(
    source: Annotated[str, typer.Argument(help=video.SOURCE_HELP)],
    draw: Annotated[
        Path | None, typer.Option(help="Save an annotated video: .mp4, .mov, .mkv or .avi.")
    ] = None,
    output: bulk.Output = None,
    output_format: bulk.Format = None,
    gallery: Annotated[Path | None, typer.Option(help="Name each track from this gallery.")] = None,
    min_size: video.MinSize = None,
    detector: finding.DetectorName = finding.DEFAULT_DETECTOR,
    threshold: finding.Threshold = None,
    landmarker: finding.LandmarkerPath = None,
    smooth: video.Smooth = True,
    overwrite: Overwrite = False,
) -> None:
    """Follow the faces in a video, and print a JSON object per frame."""
    kind = tables.choose_format(output, output_format)
    tracker = video.make_tracker(detector, threshold, landmarker, min_size, smooth)
    face = {**example_record(Landmarker(landmarker).layout), "id": 0}
    naming = None
    failures: list[OSError] = []

    with ExitStack() as stack:
        if gallery is not None:
            naming, face["name"] = TrackNames(stack.enter_context(Gallery(gallery, create=False))), ""
        clip = stack.enter_context(Video(source))
        refuse_overwriting(
            [draw, output], [clip.path, gallery, *finding.model_files(detector, landmarker)], overwrite
        )
        live = clip.path is None
        stop = stack.enter_context(video.stop_requests(live))
        writer = stack.enter_context(write_video(draw, clip.rate, keep_on_error=live)) if draw else None
        progress = silent if output is None and sys.stdout.isatty() else stack.enter_context(progress_bar())

        def frames() -> Iterator[Frame]:
            try:
                yield from (stack.enter_context(closing(newest_frames(clip))) if clip.is_camera else clip)
            except OSError as error:
                if not live:
                    raise
                failures.append(error)  # what a live source gave cannot be read again, so it is saved first

        def records() -> Iterator[Record]:
            for number, time, image in frames():
                faces = tracker.update(image, time)
                found = faces.to_records()
                names = naming.update(image, faces, time) if naming else None
                for record, name in zip(found, names or (), strict=False):
                    record["name"] = name
                if writer:
                    writer.write(annotate(image, faces, names), time)
                yield {"frame": number, "time": round(time, 4), "faces": found}
                progress("Frames", number + 1, clip.length)
                if stop.is_set():
                    break

        example = {"frame": 0, "time": 0.0, "faces": [face]}
        if output is None:
            tables.write_text(sys.stdout, kind, records(), example)
        else:
            tables.save(output, kind, records(), example)
        if failures:
            raise failures[0]
    if clip.cut_short:
        say(f"fernface: {clip.name}: ends well before its {clip.length:,} frames; is it cut short?")
