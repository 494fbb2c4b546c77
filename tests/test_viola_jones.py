import re
from pathlib import Path

import numpy as np
import pytest

import fernface as ff
from fernface._support.modelfile import BUNDLED
from fernface.detectors.viola_jones import ViolaJones

ALT2 = BUNDLED / "haarcascade_frontalface_alt2.xml"
RECTS = "<rects><_>5 1 3 4 -1.</_><_>5 1 3 2 2.</_></rects>"


def one_stump(kind, feature, node):
    return f"""<opencv_storage><cascade><featureType>{kind}</featureType>
    <height>9</height><width>9</width>
    <stages><_><stageThreshold>0</stageThreshold><weakClassifiers><_>
    <internalNodes>0 -1 0 {node}</internalNodes>
    <leafValues>1 -1</leafValues></_></weakClassifiers></_></stages>
    <features><_>{feature}</_></features></cascade></opencv_storage>""".encode()


def old_stump(tilted):
    return f"""<opencv_storage><mine><size>9 9</size><stages><_><trees><_><_>
    <feature>{RECTS}<tilted>{tilted}</tilted></feature><threshold>0.01</threshold>
    <left_val>1</left_val><right_val>-1</right_val></_></_></trees>
    <stage_threshold>0</stage_threshold><parent>-1</parent><next>-1</next></_></stages></mine></opencv_storage>
    """.encode()


def haar_accepts(window, tilted):
    y, x = np.mgrid[:9, :9] - np.array([1, 5])[:, None, None]
    along, down = ((x + y + 1) / 2, (y - x - 1) / 2) if tilted else (x, y)
    whole, half = ((along >= 0) & (along < 3) & (down >= 0) & (down < h) for h in (4, 2))
    return (2 * window[half].sum() - window[whole].sum()) / (49 * window[1:-1, 1:-1].std()) < 0.01


def pattern_accepts(window, subset):
    blocks = window.reshape(3, 3, 3, 3).sum(axis=(1, 3)).ravel()
    code = np.packbits(blocks[[0, 1, 2, 5, 8, 7, 6, 3]] >= blocks[4])[0]
    return bool(subset[code >> 5] >> int(code & 31) & 1)


SUBSET = np.random.default_rng(0).integers(-(2**31), 2**31, 8).tolist()


@pytest.mark.parametrize(
    ("xml", "accepts"),
    [
        (one_stump("HAAR", RECTS, 0.01), lambda window: haar_accepts(window, 0)),
        (one_stump("HAAR", RECTS + "<tilted>1</tilted>", 0.01), lambda window: haar_accepts(window, 1)),
        (old_stump(1), lambda window: haar_accepts(window, 1)),
        (
            one_stump("LBP", "<rect>0 0 3 3</rect>", " ".join(map(str, SUBSET))),
            lambda window: pattern_accepts(window, SUBSET),
        ),
    ],
    ids=["upright", "tilted", "old format", "patterns"],
)
def test_windows_match_a_plain_evaluation(xml, accepts, on_every_level):
    image = np.random.default_rng(1).integers(0, 256, (15, 120), np.uint8)
    expected = []
    for y in range(0, 7, 2):
        x = 0
        while x + 9 <= 120:
            passed = accepts(image[y : y + 9, x : x + 9].astype(int))
            expected += [[x, y, 9, 9]] * int(passed)
            x += 2 if passed else 4
    detector = ViolaJones(xml, scale_factor=2)
    assert len(expected) > 20
    assert all(
        found == expected for found in on_every_level(lambda: detector.windows(image, 0, 0)[0].tolist())
    )


@pytest.mark.parametrize("neighbors", [0, 3])
def test_matches_opencv_4(photo, neighbors):
    cv2 = pytest.importorskip("cv2")
    if not hasattr(cv2, "CascadeClassifier"):
        pytest.skip("OpenCV 5 has no cascades")
    grey = np.ascontiguousarray(photo[:300, :400, 1])
    theirs = cv2.CascadeClassifier(str(ALT2)).detectMultiScale(grey, 1.1, neighbors)
    ours = ff.Detector(ALT2).backend.windows(grey, 0, neighbors)[0]
    assert sorted(ours.tolist()) == sorted(theirs.tolist())


def test_skin_prefilter_drops_a_blue_face_and_leaves_grey_photos_alone(photo):
    head = photo[:256, 96:352]
    pair = np.hstack([head, head[:, :, ::-1]])
    plain, filtered = (ff.Detector("viola-jones", 0.8, skin=skin) for skin in (False, True))
    assert len(plain.detect(pair)[0]) == 2
    assert (filtered.detect(pair)[0][:, 2] < 256).tolist() == [True]
    for grey in (pair[:, :, 1], pair[:, :, [1, 1, 1]]):
        assert len(filtered.detect(grey)[0]) == 2


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
        lambda text: b"\n  " + text.encode(),
        lambda text: text.encode("utf-16"),
    ],
)
def test_cascades_load_as_editors_save_them(saved, photo, tmp_path):
    path = tmp_path / "cascade é.txt"
    path.write_bytes(saved(Path(ALT2).read_text()))
    assert np.array_equal(
        ff.Detector(path).detect(photo, 80)[0], ff.Detector("viola-jones").detect(photo, 80)[0]
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"5 1 3 4", b"7 1 3 4", "outside the window"),
        (b"0 -1 0 ", b"1 -1 0 ", "no later node"),
        (b"0 -1 0 ", b"0 -1 9 ", "missing"),
        (b"HAAR", b"HOG", "HAAR or LBP"),
        (b"<width>9", b"<width>900", "3 to 256"),
        (b"</cascade>", b"", "XML is damaged"),
        (b"stages>", b"body>", "no <stages>"),
    ],
)
def test_damage_is_named(old, new, message):
    with pytest.raises(ValueError, match=f"mine.xml: not a usable OpenCV cascade.*{message}"):
        ViolaJones(one_stump("HAAR", RECTS, 0.01).replace(old, new), "mine.xml")


def test_fuzzed_cascades_are_refused_or_harmless():
    random = np.random.default_rng(0)
    image = random.integers(0, 256, (30, 41), np.uint8)
    words = [
        b"",
        b"-1",
        b"0",
        b"1",
        b"2",
        b"9",
        b"255",
        b"1e300",
        b"nan",
        b"-2147483648",
        b"4294967296",
        b"x",
    ]
    seeds = [one_stump("HAAR", RECTS, 0), old_stump(1), one_stump("LBP", "<rect>0 0 3 3</rect>", "7 " * 8)]
    outcomes = set()
    for index in range(600):
        pieces = re.split(rb"(-?[0-9.]+)", seeds[index % 3])
        for place in random.integers(len(pieces) // 2, size=random.integers(1, 3)):
            pieces[2 * place + 1] = words[random.integers(len(words))]
        try:
            windows, _ = ViolaJones(b"".join(pieces), scale_factor=1.5).windows(image)
        except ValueError:
            outcomes.add("refused")
        else:
            assert (windows >= 0).all()
            outcomes.add("ran")
    assert outcomes == {"refused", "ran"}
