from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from fernface.cli import finding, video
from fernface.cli.outputs import Overwrite, refuse_overwriting
from fernface.cli.terminal import say
from fernface.recognition import Gallery
from fernface.video import Video, newest_frames, write_video


def command(
    source: Annotated[str, typer.Option(help=video.SOURCE_HELP)] = "0",
    gallery: Annotated[
        Path | None, typer.Option(help="Show names from this gallery, and enrol into it. Made if missing.")
    ] = None,
    record: Annotated[
        Path | None, typer.Option(help="Save what the window shows: .mp4, .mov, .mkv or .avi.")
    ] = None,
    mirror: Annotated[
        bool | None, typer.Option(help="Show the picture as in a mirror.", show_default="for a camera")
    ] = None,
    min_size: video.MinSize = None,
    detector: finding.DetectorName = finding.DEFAULT_DETECTOR,
    threshold: finding.Threshold = None,
    landmarker: finding.LandmarkerPath = None,
    smooth: video.Smooth = True,
    overwrite: Overwrite = False,
) -> None:
    """Show tracked faces live in a window, which lists its keys."""
    from fernface.cli.viewer import Viewer
    from fernface.cli.window import Window

    tracker = video.make_tracker(detector, threshold, landmarker, min_size, smooth)
    with ExitStack() as stack:
        clip = stack.enter_context(Video(source))
        refuse_overwriting(
            [record], [clip.path, gallery, *finding.model_files(detector, landmarker)], overwrite
        )
        window = stack.enter_context(Window())
        stop = stack.enter_context(video.stop_requests())
        writer = stack.enter_context(write_video(record, clip.rate, keep_on_error=True)) if record else None
        if gallery and not gallery.exists():
            say(f"Starting the new gallery {gallery}: press e to enrol the face in view.")
        people = stack.enter_context(Gallery(gallery)) if gallery else None
        viewer = Viewer(tracker, people, clip.is_camera if mirror is None else mirror)

        def goes_on() -> bool:
            viewer.press(window.key())
            return viewer.running and window.is_open and not stop.is_set()

        for frame in stack.enter_context(closing(newest_frames(clip, goes_on))):
            picture = viewer.render(frame)
            if writer:
                writer.write(picture, frame.time)
            window.show(picture)
            if not goes_on():
                break
