"""Model-labelled pitch for the template's training faces, from MediaPipe's face mesh."""

import importlib

import numpy as np

from fernface._support.arrays import Float64
from fernface._support.progress import Progress, silent
from fernface.datasets import LandmarkSet
from fernface.image import read_image

_MESH_NOSE_TIP = 4


def mediapipe_pitches(faces: LandmarkSet, progress: Progress = silent) -> Float64:
    """Each 68-point face's pitch in degrees from the average one's; NaN where MediaPipe misses the face."""
    try:
        face_mesh = importlib.import_module("mediapipe").solutions.face_mesh
    except (ImportError, AttributeError) as error:
        raise ImportError(f"labelling pitch needs mediapipe==0.10.21 ({error})") from None
    meshes = {}
    with face_mesh.FaceMesh(static_image_mode=True) as model:
        for index, (path, shape) in enumerate(zip(faces.paths, faces.landmarks, strict=True)):
            progress("Labelling pitch", index, len(faces))
            image = read_image(path)
            for found in model.process(image).multi_face_landmarks or ():
                height, width = image.shape[:2]
                mesh = np.array([(p.x, p.y, p.z) for p in found.landmark]) * (width, height, width)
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
