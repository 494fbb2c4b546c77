"""Video files, cameras and streams, in and out. These need OpenCV."""

from fernface.video.live import newest_frames
from fernface.video.names import TrackNames
from fernface.video.overlay import annotate
from fernface.video.reader import Frame, Video
from fernface.video.writer import VideoWriter, write_video

__all__ = ["Frame", "TrackNames", "Video", "VideoWriter", "annotate", "newest_frames", "write_video"]
