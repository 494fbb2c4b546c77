"""Tracked faces drawn on a frame, quickly enough for live video."""

import functools
from collections.abc import Collection, Sequence

import numpy as np

from fernface._support.arrays import Floats, Ints, UInt8
from fernface.alignment import align
from fernface.drawing import AMBER, Colour, draw_landmarks, draw_lines, draw_text
from fernface.drawing.figures import require_faces
from fernface.drawing.text import paste
from fernface.faces import Faces
from fernface.geometry import delaunay
from fernface.head.template import bundled, rotation
from fernface.image import ImageLike, as_image, as_rgb
from fernface.pipeline import largest_face

LAYERS = ("landmarks", "mesh", "pose", "ids", "names", "crop")
_MESH, _AXES = (120, 200, 255), ((255, 64, 64), (64, 255, 64), (64, 128, 255))


def annotate(
    image: ImageLike,
    faces: Faces,
    names: Sequence[str | None] | None = None,
    layers: Collection[str] = ("landmarks", "ids", "names"),
    mirror: bool = False,
) -> UInt8:
    """Draw tracked faces on a copy of a frame. Layers that the faces' layout cannot give are left out.

    Parameters
    ----------
    image : path, array or PIL image
        The image, in RGB or grey.
    faces : Faces
        The faces in it.
    names : sequence of str or None, optional
        A name for each face. None shows as "unknown".
    layers : collection of str, default ("landmarks", "ids", "names")
        Any of "landmarks", "mesh", "pose", "ids", "names", and "crop" for the largest face's aligned crop.
    mirror : bool, default False
        Whether to flip the picture from left to right. Text stays readable.

    Returns
    -------
    ndarray of uint8, shape (height, width, 3)
        A new RGB image.

    Raises
    ------
    TypeError
        If `faces` is not a `Faces`.
    ValueError
        If a layer is unknown, or there is not one name for each face.

    Examples
    --------
    >>> import fernface as ff
    >>> faces = ff.find_faces("photo.jpg")
    >>> ff.video.annotate("photo.jpg", faces, layers=["mesh", "pose"]).shape
    (512, 512, 3)
    """
    layers = [layers] if isinstance(layers, str) else layers
    if unknown := set(map(str, layers)) - set(LAYERS):
        raise ValueError(f"layers: expected some of {', '.join(LAYERS)}, got {', '.join(sorted(unknown))}")
    require_faces(faces, names, "names")
    image = as_image(image)
    picture = as_rgb(image[:, ::-1] if mirror else image, copy=True)

    def placed(points: Floats) -> Floats:
        return points * (-1, 1) + (picture.shape[1] - 1, 0) if mirror else points

    poses = faces.pose if faces.layout.gives_pose and "pose" in layers else np.full((len(faces), 3), np.nan)
    heights = faces.boxes[:, 3] - faces.boxes[:, 1]
    if "mesh" in layers:
        for points in faces.landmarks:
            starts, ends = placed(points[_mesh_edges(points).T])
            draw_lines(picture, starts, ends, 0.8, _MESH)
    if "landmarks" in layers:
        draw_landmarks(picture, placed(faces.landmarks), faces.layout, heights)
    for points, pose, height in zip(faces.landmarks, poses, heights, strict=True):
        if np.isfinite(pose).all():
            nose = points[faces.layout.nose_tip[0]]
            # To the image's right, up, and out of the face.
            tips = nose + height / 3 * (rotation(*np.radians(pose))[:2] * [1, -1, -1]).T
            for tip, colour in zip(tips, _AXES, strict=True):
                draw_lines(picture, placed(nose), placed(tip), max(2, height / 110), colour)
    for index, (x0, y0, x1, _) in enumerate(faces.boxes.tolist()):
        words = [f"#{faces.ids[index]}"] if "ids" in layers and faces.ids is not None else []
        if "names" in layers and names is not None:
            words.append(names[index] or "unknown")
        if np.isfinite(poses[index]).all():
            words.append("yaw {} pitch {} roll {}".format(*poses[index].round().astype(int)))
        if words:
            left = picture.shape[1] - 1 - x1 if mirror else x0
            write(picture, "  ".join(words), left, y0 - text_height(picture), AMBER)
    if "crop" in layers and faces.layout.gives_pose and len(faces):
        crop = align(image, largest_face(faces), size=max(16, min(picture.shape[:2]) // 4))[0]
        paste(picture, crop[:, ::-1] if mirror else crop, picture.shape[1], 0)
    return picture


def text_height(picture: UInt8) -> int:
    return max(16, min(picture.shape[:2]) // 24)


def write(picture: UInt8, text: str, x: float, y: float, background: Colour = (0, 0, 0)) -> None:
    draw_text(picture, text, x, y, text_height(picture), background)


def _mesh_edges(points: Floats) -> Ints:
    # The 68 points take their triangles from a face at rest, so that they do not flicker.
    return _resting_edges() if len(points) == 68 else _edges(points)


@functools.cache
def _resting_edges() -> Ints:
    return _edges(bundled().neutral)


def _edges(points: Floats) -> Ints:
    return np.unique(np.sort(delaunay(points)[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)), axis=0)
