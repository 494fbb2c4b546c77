import cv2
import pytest

import fernface as ff
from fernface._support.modelfile import BUNDLED
from fernface.image import walk_images
from tables import Table

VIOLA_JONES = Table(
    "viola-jones",
    "Viola-Jones on WIDER photos, with the alt2 cascade, a scale step of 1.1 and 3 neighbours.",
    "Prefilter",
)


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
    for row, name in [("None", "fernface"), ("Skin", "skin")]:
        report(VIOLA_JONES, row, {"Time per photo, ms": 1e3 * seconds[name] / len(greys)})
    report(VIOLA_JONES, "None", {"Times as fast as OpenCV": seconds["opencv"] / seconds["fernface"]})
    report(VIOLA_JONES, "None", {"Boxes identical to OpenCV's, %": round(100 * agreement, 2)})
