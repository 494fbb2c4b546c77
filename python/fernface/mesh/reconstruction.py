"""From one photo to a textured mesh of the face, looking forward."""

import numpy as np

from fernface._core import render as _render
from fernface._support.arrays import Float64, Ints, UInt8
from fernface.geometry import Similarity, delaunay
from fernface.geometry.triangulation import vertex_normals
from fernface.head import Head
from fernface.head.fitting import fit_shape
from fernface.head.frontal import draw_frontal, frontal_shape
from fernface.head.surface import surface
from fernface.image import ImageLike, as_image
from fernface.layouts import Layout
from fernface.layouts.points import LandmarksLike, as_landmarks
from fernface.mesh.clouds import ball_pivot, thin
from fernface.mesh.features import keypoints
from fernface.mesh.surfaces import boundary_loops, grow_region, subdivide, without_loose_vertices
from fernface.mesh.textured import UPRIGHT, Mesh
from fernface.warp import affine

MAX_SUBDIVISIONS = 5
# Lengths are in the template's unit, the distance between the outer eye corners.
_SPACING = 0.06
_RESOLUTION = 56  # pixels per unit in the crop where key points are sought
# The geodesic radius about the nose tip: 0.6 of the face's box, which is 1.34 times the landmarks' height.
_FACE_RADIUS = 0.6 * 1.34
_NOSE_TIP = 30


def reconstruct(
    image: ImageLike, landmarks: LandmarksLike, subdivisions: int = 3, *, layout: Layout | None = None
) -> Mesh:
    """Make a textured, forward-facing mesh of one face.

    Its width, height and features are the person's own. Its depth comes from the template and from symmetry.

    Parameters
    ----------
    image : path, array or PIL image
        The image, in RGB or grey.
    landmarks : array_like of shape (P, 2), or Faces
        One face, in pixels.
    subdivisions : int, default 3
        Rounds of subdivision, from 0 to 5. Each makes four triangles of one.
    layout : Layout, optional
        What the points mean. By default that of the `Faces`, or the standard one with that many points.

    Returns
    -------
    Mesh
        The mesh in pixels of the photo, with the nose tip at the origin.

    Raises
    ------
    ValueError
        If there is not exactly one face, its points do not form one, or `subdivisions` is out of range.
    ImportError
        If OpenCV does not load.

    Examples
    --------
    >>> import fernface as ff
    >>> faces = ff.find_faces("photo.jpg")
    >>> mesh = ff.mesh.reconstruct("photo.jpg", faces[0], subdivisions=1)
    >>> mesh.save("face.obj")
    >>> mesh.render(yaw=30).shape
    (256, 256, 3)
    """
    if subdivisions not in range(MAX_SUBDIVISIONS + 1):
        raise ValueError(f"subdivisions: expected 0 to {MAX_SUBDIVISIONS}, got {subdivisions!r}")
    pixels = as_image(image)
    shapes, layout = as_landmarks(landmarks, layout)
    if len(shapes) != 1:
        raise ValueError(f"landmarks: expected one face, got {len(shapes)}")
    try:
        head = fit_shape(shapes[0].astype(np.float64), layout)
        shape = frontal_shape(head)
        vertices, triangles = _remesh(_complete(_visible_patch(pixels, head, shape), shape))
    except ValueError as error:
        raise ValueError(f"landmarks: cannot make a mesh of this face ({error})") from None
    vertices, triangles = subdivide(vertices, triangles, int(subdivisions))
    uv, texture = _texture(pixels, head, shape, vertices)
    return Mesh((vertices - shape[_NOSE_TIP]) * (UPRIGHT * head.to_image.scale), triangles, uv, texture)


def _head_triangles() -> Ints:
    return surface().triangles[surface().on_head[surface().triangles].all(axis=1)]


def _visible_patch(pixels: UInt8, head: Head, shape: Float64) -> Float64:
    """Landmarks and key points in 3-D, as far as their Delaunay mesh reaches from the nose tip."""
    seen = surface().through(head.points) @ head.view.T * _RESOLUTION
    corner = seen[surface().on_head].min(axis=0) - 2
    seen -= corner
    width, height = (
        np.minimum(seen[surface().on_head, :2].max(axis=0) + 3, 5 * _RESOLUTION).astype(int).tolist()
    )
    to_crop = Similarity(
        head.to_image.inverse().matrix * _RESOLUTION - [[0, 0, corner[0]], [0, 0, corner[1]]]
    )
    crop = affine(pixels, to_crop, (width, height), border="edge")
    # Smooth skin has no key points, so a grid comes last to fill it.
    found = np.vstack([*keypoints(crop).values(), np.indices((height, width))[::-1, ::2].reshape(2, -1).T])

    dense = surface().through(shape)
    x, y, nearest = _render.maps(dense[:, :2], seen, _head_triangles(), width, height)
    z = _render.maps(dense[:, [2, 2]], seen, _head_triangles(), width, height)[0]
    found = found[np.isfinite(nearest[found[:, 1], found[:, 0]])]
    order = [_NOSE_TIP, *range(17, 68)]
    points = np.vstack([shape[order], np.dstack([x, y, z])[found[:, 1], found[:, 0]]])
    kept = thin(points, _SPACING)
    triangles = delaunay(np.vstack([seen[order, :2], found])[kept])
    return grow_region(points[kept], triangles, 0, _FACE_RADIUS * np.ptp(shape[:, 1]))[0]


def _complete(points: Float64, shape: Float64) -> Float64:
    """Adds what the photo hides: the mirror image of the rest, or else the template's surface."""
    if len(points) < 3:
        raise ValueError("too little of it shows")
    dense, triangles = subdivide(surface().through(shape), _head_triangles(), 1)
    spare = grow_region(dense, triangles, _NOSE_TIP, _FACE_RADIUS * np.ptp(shape[:, 1]))[0]
    # Mirrored points take their depth from the surface, which a nearly frontal face has kept asymmetric.
    reflected = points[:, :2] * (-1, 1)
    zoom, corner = _RESOLUTION * 2, np.array([-1.5, -2.0, 0.0])
    x, y, depth = _render.maps(dense[:, :2], (dense - corner) * zoom, triangles, 3 * zoom, 4 * zoom)
    columns, rows = (
        ((reflected - corner[:2]) * zoom).round().clip(0, (3 * zoom - 1, 4 * zoom - 1)).astype(int).T
    )
    mirrored = np.column_stack([x[rows, columns], y[rows, columns], depth[rows, columns] / zoom])
    cloud = np.vstack([points, mirrored[np.isfinite(mirrored[:, 2])], spare])
    return cloud[thin(cloud, _SPACING)]


def _remesh(cloud: Float64) -> tuple[Float64, Ints]:
    """Ball pivoting, then hole filling and smoothing."""
    forward = cloud * (0.2, 0, 0) - (0, 0, 1)
    vertices, triangles = without_loose_vertices(
        cloud, ball_pivot(cloud, forward, _SPACING * np.array([1.5, 3]))
    )
    if not len(triangles):
        raise ValueError("its points form no surface")
    rim, *holes = boundary_loops(triangles)
    for hole in holes:
        patch = [(hole[i], hole[i - 1], len(vertices)) for i in range(len(hole))]
        vertices, triangles = (
            np.vstack([vertices, vertices[hole].mean(axis=0)]),
            np.vstack([triangles, patch]),
        )
    for _ in range(3):
        vertices[rim] = (vertices[np.roll(rim, 1)] + 2 * vertices[rim] + vertices[np.roll(rim, -1)]) / 4
    return _taubin_smoothed(vertices, triangles, rim), triangles


def _taubin_smoothed(vertices: Float64, triangles: Ints, rim: list[int]) -> Float64:
    """Taubin (1995) smoothing along the normals: removes the template's facets without shrinking the mesh."""
    normals = vertex_normals(vertices, triangles)
    normals[rim] = 0
    start, end = triangles.ravel(), triangles[:, [1, 2, 0]].ravel()
    counts = np.bincount(start)
    for step in (0.6, 0.6, -0.6) * 3:
        laplacian = np.einsum("nd,nd->n", vertices[end] - vertices[start], normals[start])
        vertices = vertices + step * normals * (np.bincount(start, laplacian) / counts)[:, None]
    return vertices


def _texture(pixels: UInt8, head: Head, shape: Float64, vertices: Float64) -> tuple[Float64, UInt8]:
    """The frontal view, fine enough for the cheeks, which it shows foreshortened."""
    x, y = vertices[:, 0], vertices[:, 1]
    extent = 1.04 * max(np.ptp(y), 2 * np.abs(x).max())
    size = int(np.clip(1.5 * extent * head.to_image.scale, 128, 1024))
    scale = size / extent
    top = (size - 1) / 2 - scale * (y.min() + y.max()) / 2
    texture = np.empty((size, size, *pixels.shape[2:]), np.uint8)
    draw_frontal(pixels, head, shape, scale, top, True, texture)
    return np.column_stack([0.5 + x / extent, 1 - (y * scale + top + 0.5) / size]), texture
