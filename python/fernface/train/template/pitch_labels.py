"""Model-labelled pitch for the template's training faces, from MediaPipe's face mesh."""

import numpy as np

from fernface._support.arrays import Float64
from fernface._support.progress import Progress, silent
from fernface.datasets import LandmarkSet
from fernface.image import read_image
from fernface.train.template.face_mesh import face_mesh

_MESH_NOSE_TIP = 4


def mediapipe_pitches(faces: LandmarkSet, progress: Progress = silent) -> Float64:
    """Each 68-point face's pitch in degrees from the average one's; NaN where MediaPipe misses the face."""
    meshes = {}
    with face_mesh(static=True) as process:
        for index, (path, shape) in enumerate(zip(faces.paths, faces.landmarks, strict=True)):
            progress("Labelling pitch", index, len(faces))
            if (mesh := process([read_image(path)]).points[0]) is None:
                continue
            # A photo may show other faces than the annotated one.
            if np.linalg.norm(mesh[_MESH_NOSE_TIP, :2] - shape[30]) < 0.1 * np.ptp(shape[:, 1]):
                meshes[index] = mesh
    pitches = np.full(len(faces), np.nan)
    if meshes:
        pitches[list(meshes)] = mesh_pitches(np.array(list(meshes.values())))
    return pitches


def mesh_pitches(meshes: Float64) -> Float64:
    """Degrees by which each of (N, P, 3) shapes is pitched up from their mean."""
    meshes = meshes - meshes.mean(axis=1, keepdims=True)
    meshes /= np.linalg.norm(meshes, axis=(1, 2), keepdims=True)
    mean = meshes.mean(axis=0)
    for _ in range(3):
        left, _, right = np.linalg.svd(meshes.swapaxes(1, 2) @ mean)
        turns = left @ right
        mean = (meshes @ turns).mean(axis=0)
    pitches = np.degrees(np.arctan2(-turns[:, 2, 1], turns[:, 2, 2]))
    return pitches - pitches.mean()
