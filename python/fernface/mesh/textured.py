"""A mesh with a texture, and its picture."""

from dataclasses import dataclass

import numpy as np

from fernface._core import render as _render
from fernface._support.arrays import Float64, Ints, UInt8, finite_array
from fernface._support.files import StrPath
from fernface.geometry.triangulation import vertex_normals
from fernface.head.template import rotation
from fernface.image import as_rgb
from fernface.mesh import export
from fernface.mesh.surfaces import as_triangles
from fernface.warp.canvas import Size, as_size

# Between a mesh's axes and an image's, whose y runs down and z away.
UPRIGHT = np.array([1.0, -1.0, -1.0])


@dataclass(frozen=True, eq=False, repr=False)
class Mesh:
    """A triangle mesh, with or without a texture. x runs right, y up and z towards the viewer.

    Parameters
    ----------
    vertices : array_like of shape (V, 3)
        The vertices.
    triangles : array_like of int, shape (T, 3)
        Indices of each triangle's vertices, anticlockwise as seen from outside.
    uv : array_like of shape (V, 2), optional
        Texture coordinates from 0 to 1, from the texture's bottom left corner.
    texture : ndarray of uint8 and shape (height, width, 3), optional
        The RGB texture.

    Raises
    ------
    ValueError
        If the arrays disagree, or only one of `uv` and `texture` is given.

    Examples
    --------
    >>> import fernface as ff
    >>> ff.mesh.Mesh([[0, 0, 0], [1, 0, 0], [0, 1, 0]], [[0, 1, 2]])
    <Mesh: 3 vertices, 1 triangles>
    """

    vertices: Float64
    triangles: Ints
    uv: Float64 | None = None
    texture: UInt8 | None = None

    def __post_init__(self) -> None:
        if (self.uv is None) != (self.texture is None):
            raise ValueError("expected both uv and texture, or neither")
        object.__setattr__(self, "vertices", finite_array(self.vertices, "vertices", (None, 3), np.float64))
        object.__setattr__(self, "triangles", as_triangles(self.triangles, len(self.vertices)))
        if self.uv is not None and self.texture is not None:
            object.__setattr__(self, "uv", finite_array(self.uv, "uv", (len(self.vertices), 2), np.float64))
            object.__setattr__(self, "texture", as_rgb(self.texture))

    def __repr__(self) -> str:
        return f"<Mesh: {len(self.vertices)} vertices, {len(self.triangles)} triangles>"

    @property
    def normals(self) -> Float64:
        """The (V, 3) unit normals of the vertices; zero where no triangle touches."""
        return vertex_normals(self.vertices, self.triangles)

    def save(self, path: StrPath) -> None:
        """Write the mesh as Wavefront OBJ or binary PLY.

        Parameters
        ----------
        path : str or path
            An .obj, which gets its material and texture beside it, or a .ply, with a colour per vertex.

        Raises
        ------
        ValueError
            If the name has another ending.
        OSError
            If a file cannot be written.
        """
        if export.format_of(path) == ".obj":
            export.write_obj(path, self.vertices, self.normals, self.triangles, self.uv, self.texture)
            return
        colours = None
        if self.texture is not None:
            x, y = self._texels().round().clip(0, np.array(self.texture.shape[1::-1]) - 1).astype(np.intp).T
            colours = self.texture[y, x]
        export.write_ply(path, self.vertices, self.normals, self.triangles, colours)

    def render(self, yaw: float = 0, pitch: float = 0, roll: float = 0, size: Size = 256) -> UInt8:
        """Render an orthographic view on black. A mesh without a texture is shaded grey.

        Parameters
        ----------
        yaw, pitch, roll : float, default 0
            The rotation in degrees, with the signs of `Faces.pose`.
        size : int or (int, int), default 256
            The picture's side or (width, height) in pixels.

        Returns
        -------
        ndarray of uint8, shape (height, width, 3)
            The RGB picture.

        Raises
        ------
        ValueError
            If an angle is not finite or `size` is invalid.
        """
        width, height = as_size(size)
        out = np.zeros((height, width, 3), np.uint8)
        turn = rotation(*np.radians(finite_array([yaw, pitch, roll], "angles", (3,), np.float64))) * UPRIGHT
        if not len(self.triangles):
            return out
        centred = self.vertices - (self.vertices.min(axis=0) + self.vertices.max(axis=0)) / 2
        scale = 0.49 * min(width, height) / max(np.linalg.norm(centred, axis=1).max(), 1e-300)
        placed = centred @ turn.T * scale + ((width - 1) / 2, (height - 1) / 2, 0)
        if self.texture is None:
            greys = as_rgb(np.arange(256, dtype=np.uint8)[None])
            light = np.abs(self.normals @ ((0.3, 0.4, 0.866) @ turn))[:, None] * (190, 0) + (35, 0)
            _render.draw(greys, light, placed, self.triangles, 1, True, out)
        else:
            texels = self._texels()
            step = np.ptp(texels, axis=0).max() / max(np.ptp(centred, axis=0).max() * scale, 1)
            _render.draw(self.texture, texels, placed, self.triangles, step, True, out)
        return out

    def _texels(self) -> Float64:
        assert self.uv is not None
        assert self.texture is not None
        return (self.uv * (1, -1) + (0, 1)) * self.texture.shape[1::-1] - 0.5
