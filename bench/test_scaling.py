"""Each feature from small to large inputs, through Python and from a cold command line."""

import subprocess
import sys
import time

import cv2
import numpy as np
import pytest

import clips
import fernface as ff
from fernface.image import walk_images
from tables import Table

BY_SIZE = Table(
    "scaling-size",
    "Milliseconds for a photo with one face, by the photo's size.",
    "Call",
    chart=("0.3 MP", "48 MP"),
    log=True,
)
BY_FACES = Table("scaling-faces", "Milliseconds for a mosaic, by its number of portraits.", "Call")
BY_GALLERY = Table("scaling-gallery", "Milliseconds by the number of vectors in a gallery.", "Call")
IMPORTS = Table("scaling-import", "Start-up in a new process.", "Step")
COLD_TIME = Table(
    "scaling-command-time", "Seconds for a command in a new process, by the photo's size.", "Command"
)
COLD_MEMORY = Table("scaling-command-memory", "Peak memory of those commands, in MB.", "Command")

SIZES = {"64 px": (64, 64), "0.3 MP": (640, 480), "4.8 MP": (2530, 1900), "48 MP": (8000, 6000)}


@pytest.fixture(scope="module")
def portraits(data):
    return [ff.read_image(path) for path in list(walk_images(data / "genki"))[:500]]


@pytest.fixture(scope="module")
def scene(data):
    """A video frame with one face, at each size."""
    frame = next(clips.read(data / "video/webcam-2.mp4"))
    return {
        name: cv2.resize(frame, size, interpolation=cv2.INTER_CUBIC if size[0] > 640 else cv2.INTER_AREA)
        for name, size in SIZES.items()
    }


def milliseconds(call):
    """The best of up to 20 calls, or of as many as fit a second."""
    times = []
    while len(times) < 2 or (len(times) < 20 and sum(times) < 1):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return 1e3 * min(times)


def row(columns, values):
    return {
        column: f"{value:.0f}" if value >= 100 else f"{value:.3g}"
        for column, value in zip(columns, values, strict=True)
    }


def per_face_features():
    embedder, landmarker = ff.Embedder(), ff.Landmarker()
    return {
        "Landmarker.predict": lambda image, faces: landmarker.predict(image, faces.boxes, threads=1),
        "pose": lambda image, faces: ff.head.pose(faces),
        **{
            f"align, {method}": lambda image, faces, method=method: ff.align(image, faces, method)
            for method in ("similarity", "cross", "tps", "frontal")
        },
        "Embedder.embed": embedder.embed,
        "draw": ff.draw,
    }


def test_image_sizes(scene, tmp_path, benchmark, report):
    found = {name: ff.find_faces(image) for name, image in scene.items()}
    for name, image in scene.items():
        ff.write_image(tmp_path / f"{name}.jpg", image)
    benchmark(ff.find_faces, scene["48 MP"], threads=1)
    times = (milliseconds(lambda n=n: ff.read_image(tmp_path / f"{n}.jpg")) for n in SIZES)
    report(BY_SIZE, "read_image", row(SIZES, times))
    detectors = {name: ff.Detector(name) for name in ("viola-jones", "area-filters")}
    features = {
        "find_faces": lambda image, _: ff.find_faces(image, threads=1),
        "find_faces on two threads": lambda image, _: ff.find_faces(image, threads=2),
        **{name: lambda image, _, d=d: d.detect(image, threads=1) for name, d in detectors.items()},
        **per_face_features(),
        "mesh.reconstruct": lambda image, faces: ff.mesh.reconstruct(image, faces[0]),
        "warp.thin_plate": lambda image, faces: ff.warp.thin_plate(
            image, faces.landmarks[0], faces.landmarks[0, :] * 1.01
        ),
        "warp.piecewise_affine": lambda image, faces: ff.warp.piecewise_affine(
            image, faces.landmarks[0], faces.landmarks[0] + 2
        ),
    }
    for name, call in features.items():
        times = (milliseconds(lambda call=call, size=size: call(scene[size], found[size])) for size in SIZES)
        report(BY_SIZE, name, row(SIZES, times))
    trackers = {size: ff.Tracker() for size in SIZES}
    times = (milliseconds(lambda s=s: [trackers[s].update(scene[s]) for _ in range(3)]) / 3 for s in SIZES)
    report(BY_SIZE, "Tracker.update", row(SIZES, times))


def test_face_counts(portraits, report):
    def crowd(rows, columns):
        tiles = np.array(
            [
                cv2.resize(portrait, (160, 160), interpolation=cv2.INTER_AREA)
                for portrait in portraits[: rows * columns]
            ]
        )
        return np.hstack(np.hstack(tiles.reshape(rows, columns, 160, 160, 3)))

    crowds = [(image, ff.find_faces(image, 60)) for image in (crowd(1, 1), crowd(5, 10), crowd(20, 25))]
    counts = "1", "50", "500"
    report(BY_FACES, "(Faces found)", row(counts, (len(faces) for _, faces in crowds)))
    for name, call in {
        "find_faces": lambda image, _: ff.find_faces(image, 60, threads=1),
        **per_face_features(),
    }.items():
        report(BY_FACES, name, row(counts, (milliseconds(lambda call=call, c=c: call(*c)) for c in crowds)))


def test_gallery_sizes(tmp_path, report):
    random, adding, searching = np.random.default_rng(0), [], []
    counts = {f"{count:,}": count for count in (10, 100_000, 1_000_000)}
    for count in counts.values():
        vectors = random.standard_normal((count, ff.Embedder().dimensions), np.float32)
        with ff.Gallery(tmp_path / f"{count}.db") as gallery:
            start = time.perf_counter()
            gallery.add_vectors([str(index) for index in range(count)], vectors)
            adding.append(1e3 * (time.perf_counter() - start))
            searching.append(milliseconds(lambda gallery=gallery, query=vectors[:1]: gallery.search(query)))
        (tmp_path / f"{count}.db").unlink()
    report(BY_GALLERY, "Gallery.add_vectors", row(counts, adding))
    report(BY_GALLERY, "Gallery.search", row(counts, searching))


def cold(*arguments, folder=None):
    """The least seconds of three new Python processes, and their peak memory in MB."""
    # A child's peak starts at its parent's size, so a small process stands between.
    launcher = (
        "import os, subprocess, sys, time; start = time.perf_counter();"
        "_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0);"
        "assert status == 0; print(time.perf_counter() - start, usage.ru_maxrss / 1024)"
    )
    command = [sys.executable, "-c", launcher, sys.executable, *arguments]
    return min(tuple(map(float, subprocess.check_output(command, cwd=folder).split())) for _ in range(3))


def test_import(report):
    script = "import time, numpy; t = time.time(); import fernface; {}; print(time.time() - t)"
    for name, use in [
        ("import fernface", "0"),
        ("and its first find_faces", "fernface.find_faces(numpy.zeros((9, 9)))"),
    ]:
        runs = (float(subprocess.check_output([sys.executable, "-c", script.format(use)])) for _ in range(5))
        report(IMPORTS, f"{name}, after NumPy, ms", {"Time": 1e3 * min(runs)})
    seconds = cold("-W", "ignore", "-c", "import face_recognition")[0]
    report(IMPORTS, "import face_recognition, from a cold process, s", {"Time": seconds})


COMMANDS = [
    "find {0}",
    "find {0} --draw drawn.jpg",
    "align {0} -o crop.png",
    "enroll {0}.db {0}",
    "identify {0}.db {0}",
    "verify {0} {0}",
    "mesh {0} -o face.obj",
    "morph {0} {0} -o morph.jpg",
]


def test_commands(scene, tmp_path, report):
    sizes = list(SIZES)[1:]
    for index, size in enumerate(sizes):
        ff.write_image(tmp_path / f"{index}.jpg", scene[size])
    for command in COMMANDS:
        runs = [
            cold("-m", "fernface", *command.format(f"{index}.jpg").split(), folder=tmp_path)
            for index in range(len(sizes))
        ]
        seconds, memory = zip(*runs, strict=True)
        name = command.replace("{0}.db", "people.db").format("a.jpg")
        report(COLD_TIME, f"`fernface {name}`", row(sizes, seconds))
        report(COLD_MEMORY, f"`fernface {name}`", row(sizes, memory))
