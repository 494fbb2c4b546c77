"""What a gallery keeps of an enrolled face, so that another model can embed it later."""

import hashlib
import io
import json
from typing import NamedTuple

import numpy as np

from fernface._support.arrays import Float32, UInt8
from fernface.embedding import Embedder, templates
from fernface.faces import Faces
from fernface.image import read_image
from fernface.layouts import Layout, for_size

# dlib's 150 px crop, with room for ArcFace's wider one.
_SIZE, _MARGIN = 220, 35


class StoredCrop(NamedTuple):
    jpeg: bytes
    landmarks: bytes  # float32 (x, y) in the crop
    layout: str  # JSON; null for a standard one

    @classmethod
    def of(cls, pixels: UInt8, face: Faces) -> StoredCrop:
        from PIL import Image

        (crop,), (to_crop,) = templates.cut(pixels, face.landmarks, face.layout, "dlib", _SIZE, _MARGIN)
        file = io.BytesIO()
        Image.fromarray(crop).save(file, "JPEG", quality=93, subsampling=0)
        layout = None if face.layout == for_size(face.layout.size) else face.layout.to_dict()
        return cls(file.getvalue(), to_crop(face.landmarks).astype("<f4").tobytes(), json.dumps(layout))

    def pixels(self) -> UInt8:
        return read_image(io.BytesIO(self.jpeg))

    def embed(self, embedder: Embedder) -> Float32:
        layout = json.loads(self.layout)
        shape = np.frombuffer(self.landmarks, "<f4").reshape(-1, 2)
        return embedder.embed(self.pixels(), shape, layout=layout and Layout(**layout))[0]


def digest_of(pixels: UInt8) -> bytes:
    """What shows a photo to be enrolled already. It is the same for a grey photo and its RGB copy."""
    return hashlib.sha256(np.ascontiguousarray(pixels if pixels.ndim == 2 else pixels[:, :, 1]).data).digest()
