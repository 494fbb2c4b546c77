"""Runs MediaPipe's face mesh for `face_mesh.py`, as a script under Python 3.12 or older, without fernface."""

import importlib
import os
import pickle
import sys
import time

import numpy as np


def serve(static: bool) -> None:
    """Answer each list of images on standard input with their meshes and the seconds that they took."""
    # Whatever MediaPipe prints goes to standard error, clear of the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    solution = importlib.import_module("mediapipe").solutions.face_mesh
    with answers, solution.FaceMesh(static_image_mode=static) as model:
        while True:  # until the caller ends this process
            request = pickle.load(sys.stdin.buffer)
            images = [np.frombuffer(pixels, np.uint8).reshape(shape) for shape, pixels in request]
            start = time.perf_counter()
            results = [model.process(image).multi_face_landmarks for image in images]
            seconds = time.perf_counter() - start
            meshes = [found and [(p.x, p.y, p.z) for p in found[0].landmark] for found in results]
            pickle.dump((meshes, seconds), answers)
            answers.flush()


if __name__ == "__main__":
    serve(sys.argv[1] == "static")
