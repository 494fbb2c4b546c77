"""The text files that people write, mutated byte by byte."""

import json

import fernface as ff
from fernface.cli.annotations import read_layout
from fuzz.common import FACE, HEAD, assert_finite, file_target

PTS = "version: 1\nn_points: 3\n{\n2 3\n12.5 4\n7 15\n}\n"
HELEN = "face\n2 , 3\n12.5 , 4\n7 , 15\n"
DLIB = """<?xml version='1.0' encoding='ISO-8859-1'?><dataset><images><image file='face.png'>
<box ignore='0'><part name='0' x='1' y='2'/><part name='1' x='6' y='14'/></box></image></images></dataset>"""
WIDER = "scene/face.jpg\n2\n1 2 3 4 0 0 0 0 0 0\n5 6 7 8 0 0 0 1 0 0\nother.png\n0\n0 0 0 0 0 0 0 0 0 0\n"
LFW = "2\t1\nA\t1\t2\nA\t1\tB\t1\nB\t1\t2\nB\t2\tA\t2\n"
YOUTUBE = "split, pair, first, second, same\n1, 1, A/1, A/2, 1\n2, 2, B/1, A/1, 0\n"


def with_photos(folder, *names):
    for name in names:
        ff.write_image(folder / name, HEAD[:8, :8])
    return folder


def landmarks(name, seed, read):
    def make(folder):
        path = with_photos(folder, "face.png") / name
        return file_target(path, [seed], read, lambda faces: assert_finite(faces.landmarks))

    return make


def wider(folder):
    def use(images):
        assert_finite(*(image.boxes for image in images))

    return file_target(
        with_photos(folder, "face.png", "other.png") / "list", [WIDER], ff.datasets.read_wider, use
    )


def pairs(dataset, seed, pattern):
    def make(folder):
        with_photos(folder, *(pattern.format(person, take) for person in "AB" for take in (1, 2)))
        return file_target(
            folder / "list", [seed], lambda path: ff.datasets.read_pairs(folder, dataset, path), use
        )

    def use(listed):
        assert listed.folds.dtype.kind == "i"
        assert listed.pairs.max() < len(listed.tracks)

    return make


def ck_label(folder):
    with_photos(folder, "images/S1/1/S1_1_1.png", "images/S1/1/S1_1_2.png")
    (labels := folder / "Emotion/S1/1").mkdir(parents=True)
    return file_target(
        labels / "a.txt", ["  3.0000000e+00\n"], lambda _: ff.datasets.read_identities(folder, "ck+"), len
    )


def layout(folder):
    def use(loaded):
        points = FACE.landmarks[:, : loaded.size * 7 : 7]
        faces = ff.Faces(FACE.boxes, FACE.scores, points, FACE.confidence, loaded)
        ff.draw(HEAD, faces)
        assert_finite(ff.align(HEAD, faces, size=16), faces.pose)

    seeds = [json.dumps(ff.layouts.for_size(size).to_dict()) for size in (5, 7)]
    return file_target(folder / "layout.json", seeds, read_layout, use)


TARGETS = {
    "pts": landmarks("face.pts", PTS, lambda path: ff.datasets.read_landmarks(path.parent)),
    "helen": landmarks(
        "1.txt", HELEN, lambda path: ff.datasets.read_landmarks(path.parent, helen=path.parent)
    ),
    "dlib-xml": landmarks("faces.xml", DLIB, ff.datasets.read_landmarks),
    "wider": wider,
    "lfw-pairs": pairs("lfw", LFW, "{0}/{0}_000{1}.jpg"),
    "youtube-pairs": pairs("youtube", YOUTUBE, "{0}/{1}/{1}.0.jpg"),
    "ck-label": ck_label,
    "layout": layout,
}
