"""Turned views of annotated faces, for training (face profiling, after Zhu et al. 2016).

The whole picture is one mesh: the face has the template's depth, and rings round it follow the turn
less and less. So there are no holes, and the far cheek covers what was beside it.
"""

import math

import numpy as np

from fernface._core import render as _render
from fernface._support.arrays import Bools, Float32, Float64, Ints, UInt8
from fernface.geometry import delaunay
from fernface.head import Head, fit, pose
from fernface.head.surface import reach, surface
from fernface.head.template import bundled, rotation
from fernface.image import ImageLike, as_image
from fernface.layouts.points import LandmarksLike, as_points

MAX_YAW, MAX_PITCH = 60.0, 30.0
_JAW = 17
_PIVOT = np.array([0.0, 0.0, 0.45])
# Rings of vertices round the head. Each row is a scale, the least depth behind the pivot, a depth to add, and
# the share of the turn that the ring follows.
_RINGS = np.array([(1.1, -0.3, 0.1, 1.0), (1.35, 0.0, 0.3, 0.8), (1.8, 0.0, 0.3, 0.4), (2.7, 0.0, 0.3, 0.0)])
_RAYS = np.exp(2j * np.pi * np.arange(36) / 36)


def turned_view(
    image: ImageLike, landmarks: LandmarksLike, yaw: float, pitch: float = 0.0
) -> tuple[UInt8, Float32]:
    """Render a photo with the head turned further in 3-D, to make training faces.

    Turn a face the way it already looks: turning it back would reveal a side that the photo does not show.

    Parameters
    ----------
    image : ImageLike
        The photo.
    landmarks : (68, 2) array_like, or Faces of one face
        iBUG's points, in pixels.
    yaw : float
        The degrees to add, -60 to 60. Positive turns the nose to the image's right.
    pitch : float, default 0
        The degrees to add, -30 to 30. Positive lifts the nose.

    Returns
    -------
    image : uint8 array
        A new picture of the same size.
    landmarks : (68, 2) float32 array
        The points on it. Those of the jaw move to the new silhouette.

    Raises
    ------
    ValueError
        If an angle is out of range, or there are not 68 points.

    Examples
    --------
    >>> import fernface as ff
    >>> faces = ff.find_faces("photo.jpg")
    >>> image, landmarks = ff.train.turned_view("photo.jpg", faces.landmarks[0], yaw=25)
    >>> image.shape, landmarks.shape
    ((512, 512, 3), (68, 2))
    """
    if not (abs(yaw) <= MAX_YAW and abs(pitch) <= MAX_PITCH):
        raise ValueError(
            f"expected yaw within {MAX_YAW:g} and pitch within {MAX_PITCH:g} degrees, got {yaw}, {pitch}"
        )
    pixels = as_image(image)
    head = fit(as_points(landmarks, "landmarks", 68))
    new_yaw, new_pitch = head.yaw + math.radians(yaw), head.pitch + math.radians(pitch)
    new_view, pivot = rotation(new_yaw, new_pitch), head.view @ _PIVOT
    turn = new_view @ head.view.T

    face, outlines = _visible_face(head)
    rings = _rings(face, pivot[2])
    before = np.vstack([face, *rings])
    share = np.concatenate([np.ones(len(face)), np.repeat(_RINGS[:, 3], len(_RAYS))])
    after = before + share[:, None] * ((before - pivot) @ turn.T + pivot - before)
    after[len(face) :, 2] += np.repeat(np.arange(len(rings)) + 1, len(_RAYS))  # never in front of the face
    triangles = delaunay(before[:, :2])
    out = pixels.copy()
    placed = np.column_stack([head.to_image(after[:, :2]), after[:, 2]])
    _render.draw(pixels, head.to_image(before[:, :2]), placed, triangles, 1.0, True, out)

    edges = np.vstack([triangles[:, :2], triangles[:, 1:], triangles[:, ::2]])
    edges = edges[np.pad(outlines, (0, len(before) - len(face)))[edges].all(axis=1)]
    slid = bundled().jaw_shift(new_yaw, new_pitch) - bundled().jaw_shift(head.yaw, head.pitch)
    moved = after[:68, :2].copy()
    # Triangles bridge the hollows of a marked outline, so only the silhouette's change counts.
    moved[:_JAW] = _on_silhouette(moved + slid @ new_view[:2].T, after, edges)
    moved[:_JAW] += before[:_JAW, :2] - _on_silhouette(before[:68, :2], before, edges)
    return out, head.to_image(moved).astype(np.float32)


def random_turned_view(
    image: ImageLike, landmarks: LandmarksLike, random: np.random.Generator, max_yaw: float = 52.0
) -> tuple[UInt8, Float32]:
    """Render a `turned_view` at a random yaw and pitch, in the direction that the face already looks.

    Parameters
    ----------
    image : ImageLike
        The photo.
    landmarks : (68, 2) array_like, or Faces of one face
        iBUG's points, in pixels.
    random : numpy.random.Generator
        The source of the angles.
    max_yaw : float, default 52
        The face is not turned beyond this many degrees from the front.

    Returns
    -------
    image : uint8 array
        A new picture of the same size.
    landmarks : (68, 2) float32 array
        The points on it. Those of the jaw move to the new silhouette.
    """
    yaw, pitch, _ = pose(landmarks)[0].tolist()
    room = min(max(max_yaw - abs(yaw), 0.0), MAX_YAW)
    side = math.copysign(1, yaw + random.uniform(-4, 4))
    nod = np.clip(pitch + random.normal(0, 10), min(pitch, -25), max(pitch, 25)) - pitch
    return turned_view(image, landmarks, side * room * random.uniform(0.2, 1), np.clip(nod, -20, 20))


def _visible_face(head: Head) -> tuple[Float64, Bools]:
    """The landmarks and the head's other visible vertices, seen without roll, and which are off the nose."""
    mesh, marked = surface(), head.marked @ head.view.T
    dense = mesh.through(head.points) @ head.view.T
    zoom = 32
    grid = (dense - dense.min(axis=0)) * zoom
    cells = np.minimum(grid[:, :2].round().astype(int), 399)
    nearest = _render.maps(grid[:, :2], grid, mesh.triangles, *cells.max(axis=0) + 1)[2]
    shows = grid[:, 2] < nearest[cells[:, 1], cells[:, 0]] + 0.12 * zoom
    centre = marked[:27, :2].mean(axis=0)
    ears = marked[[16, 0], :2]
    # Above the ears nothing is marked, so the outline is left open there.
    outline = np.vstack([marked[:_JAW, :2], ears - (0, 0.3), ears - (0, 3)])
    kept = mesh.on_head & shows & (reach(outline, centre, dense) < 0.97)
    kept[:68] = True
    dense[:68] = marked
    x, y, _ = mesh.vertices[kept].T
    return dense[kept], (np.abs(x) > 0.3) | (y > mesh.vertices[57, 1])


def _rings(face: Float64, pivot_depth: float) -> list[Float64]:
    centre = face[:, :2].mean(axis=0) @ [1, 1j]
    offsets = face[:, :2] @ [1, 1j] - centre
    along = offsets / _RAYS[:, None]
    extents = along.real.max(axis=1)
    # The distance to the hull along each spoke, from the hull's extent in every direction.
    cosines = (_RAYS / _RAYS[:, None]).real
    radii = (extents / np.maximum(cosines, 1e-6)).min(axis=1)
    edge_depth = face[np.abs(along - radii[:, None]).argmin(axis=1), 2]
    edge_depth = np.average(np.tile(edge_depth, (len(_RAYS), 1)), 1, np.maximum(cosines, 0) ** 16)
    rings = []
    for scale, least, further, _ in _RINGS:
        places = centre + scale * radii * _RAYS
        depth = np.maximum(edge_depth, pivot_depth + least) + further
        rings.append(np.column_stack([places.real, places.imag, depth]))
    return rings


def _on_silhouette(landmarks: Float64, vertices: Float64, edges: Ints) -> Float64:
    """Moves each jaw point, along its ray from the face's middle, to the last edge that the ray meets."""
    centre = landmarks[:27].mean(axis=0)
    rays = landmarks[:_JAW] - centre
    # In units of each ray, which so becomes the real axis.
    start, end = ((vertices[:, :2] - centre) @ [1, 1j])[edges.T][:, None] / (rays @ [1, 1j])[:, None]
    with np.errstate(all="ignore"):
        crossing = (start.real * end.imag - end.real * start.imag) / (end.imag - start.imag)
    last = np.where((start.imag * end.imag <= 1e-12) & np.isfinite(crossing), crossing, 0).max(axis=1)
    return centre + rays * np.where(last > 0.5, last, 1)[:, None]
