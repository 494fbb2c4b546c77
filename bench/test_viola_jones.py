import cv2
import numpy as np
import pytest

import fernface as ff
from fernface._support.modelfile import BUNDLED
from fernface.image import walk_images


@pytest.fixture(scope="module")
def photos(data):
    return [ff.read_image(path) for path in list(walk_images(data / "wider" / "test"))[::10]]


def test_against_opencv(photos, race, report):
    cv2.setNumThreads(1)
    greys = [cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY) for photo in photos]
    ours, with_skin = (ff.Detector("viola-jones", skin=skin).backend for skin in (False, True))
    theirs = cv2.CascadeClassifier(str(BUNDLED / "haarcascade_frontalface_alt2.xml"))
    found = {}

    def run(name, find, images):
        return lambda: found.update(
            {name: {(i, *box) for i, image in enumerate(images) for box in find(image)}}
        )

    seconds = race(
        run("fernface", lambda image: ours.windows(image, 0, 3, threads=1)[0], greys),
        rounds=3,
        opencv=run("opencv", lambda image: theirs.detectMultiScale(image, 1.1, 3), greys),
        skin=run("skin", lambda image: with_skin.windows(image, 0, 3, threads=1)[0], photos),
    )
    agreement = len(found["fernface"] & found["opencv"]) / len(found["fernface"] | found["opencv"])
    report(
        "Viola-Jones (alt2, scale 1.1, 3 neighbours), ms per WIDER photo",
        1e3 * seconds["fernface"] / len(greys),
    )
    report("Viola-Jones with the skin prefilter, ms per WIDER photo", 1e3 * seconds["skin"] / len(greys))
    report("Viola-Jones speed against OpenCV's, x", seconds["opencv"] / seconds["fernface"])
    report("Viola-Jones detections identical to OpenCV's, %", float(np.round(100 * agreement, 2)))
