"""The identity data sets, on made-up folders in their makers' layouts, and `fernface evaluate` on them."""

import contextlib
import zlib

import numpy as np
import pytest
from PIL import Image

from fernface import train
from fernface.datasets import read_identities, read_pairs
from fernface.datasets.identities import DATASETS
from fernface.datasets.photos import read_photo
from fernface.describe import Pixels
from fernface.train.evaluation.scores import Identification, Verification
from recognition_fixtures import mutations

LAYOUTS = {
    "folders": {"Al/a/1.jpg": ("Al", "a/1"), "Bo/x.PNG": ("Bo", "x"), "loose.jpg": None, "Bo/.x.png": None},
    "ar": {"M-1-01.BMP": ("m-001", "1"), "men/m-001-14.raw": ("m-001", "14"), "w-001-2.bmp": ("w-001", "2")},
    "biwi": {
        "03/frame_00003_rgb.png": ("03", "03"), "15/frame_00004_rgb.png": ("03", "15"),
        "03/frame_00003_pose.txt": None,
    },
    "frgc": {"nd1/Spring2004/02463d646.JPG": ("02463", "Spring2004")},
    "jaffe": {"KA.AN1.39.tiff": ("KA", "AN"), "README.txt": None},
    "lfw": {"A_B/A_B_0001.jpg": ("A_B", "0001"), "pairs.txt": None},
    "london": {"smiling_front/001_08.jpg": ("001", "smiling_front"), "smiling_front/001_08.tem": None},
    "orl": {"s1/10.pgm": ("s1", "10"), "README": None},
    "yale": {
        "subject01.gif": ("subject01", "centerlight"), "subject01.sad": ("subject01", "sad"),
        "subject01.glasses.gif": ("subject01", "glasses"), "Readme.txt": None,
    },
    "yale-b": {
        "yaleB01/yaleB01_P00A+000E-20.pgm": ("yaleB01", "P00A+000E-20"),
        "yaleB01/yaleB01_P00_Ambient.pgm": None, "yaleB01/yaleB01_P00A+050E-40.pgm.bad": None,
    },
    "youtube": {"frame_images_DB/A_B/3/3.555.jpg": ("A_B", "3")},
}  # fmt: skip
LFW = "2\t1\nA\t1\t2\nA\t1\tB\t1\nB\t1\t2\nB\t2\tA\t2\n"
YOUTUBE = """split, pair, first, second, same
1, 1, A/0, A/1, 1
1, 2, A/0, B/0, 0
2, 1, B/0, B/1, 1
2, 2, B/1, A/1, 0
"""


def make(folder, *names):
    """Pictures that are alike within a top folder."""
    for name in names:
        look, noise = (
            np.random.default_rng(zlib.crc32(text.encode())).integers(limit, size=(20, 20), dtype=np.uint8)
            for text, limit in ((name.split("/")[0], 200), (name, 30))
        )
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(look + noise).save(folder / name, "PNG")
    return folder


@pytest.fixture
def lfw(tmp_path):
    (tmp_path / "pairs.txt").write_text(LFW)
    return make(tmp_path, *(f"{name}/{name}_000{take}.jpg" for name in "AB" for take in (1, 2)))


@pytest.fixture
def youtube(tmp_path):
    (tmp_path / "splits.txt").write_text(YOUTUBE)
    return make(
        tmp_path, *(f"{name}/{v}/{v}.{frame}.jpg" for name in "AB" for v in (0, 1) for frame in range(5))
    )


@pytest.mark.parametrize("dataset", LAYOUTS)
def test_labels_come_from_names(dataset, tmp_path):
    photos = read_identities(make(tmp_path, *LAYOUTS[dataset]), dataset)
    names = [path.relative_to(tmp_path).as_posix() for path in photos.paths]
    found = dict(zip(names, zip(photos.people, photos.conditions, strict=True), strict=True))
    assert found == {name: labels for name, labels in LAYOUTS[dataset].items() if labels}


@pytest.mark.parametrize("dataset", DATASETS)
def test_the_example_in_the_error_is_right(dataset, tmp_path):
    with pytest.raises(ValueError, match="no photos named like"):
        read_identities(tmp_path, dataset)
    assert len(read_identities(make(tmp_path, DATASETS[dataset].example), dataset)) == 1


def test_ck_keeps_each_first_and_last_frame(tmp_path):
    make(
        tmp_path,
        *(f"cohn-kanade-images/S005/00{s}/S005_00{s}_0000000{f}.png" for s in (1, 2) for f in (1, 2, 3)),
    )
    label = tmp_path / "Emotion/S005/001/S005_001_00000003_emotion.txt"
    label.parent.mkdir(parents=True)
    label.write_text("   3.0000000e+00\n")
    assert read_identities(tmp_path, "ck+").conditions == ["neutral", "disgust", "neutral", "unlabelled"]
    label.write_text("9")
    with pytest.raises(ValueError, match="0 to 7"):
        read_identities(tmp_path / "cohn-kanade-images", "ck+")


def test_yale_drops_copies_of_normal(tmp_path):
    make(tmp_path, "subject01.normal", "subject01.sad")
    (tmp_path / "subject01.glasses").write_bytes((tmp_path / "subject01.normal").read_bytes())
    assert read_identities(tmp_path, "yale").conditions == ["normal", "sad"]


def test_ar_raw_is_planar(tmp_path):
    (tmp_path / "m-001-1.raw").write_bytes(np.repeat(np.uint8([1, 2, 3]), 768 * 576).tobytes())
    image = read_photo(tmp_path / "m-001-1.raw")
    assert (image.shape, image[5, 7].tolist()) == ((576, 768, 3), [1, 2, 3])
    with pytest.raises(ValueError, match="768 x 576"):
        read_photo(make(tmp_path, "m-001-2.raw") / "m-001-2.raw")


def test_real_sets(data):
    for name, people, photos in (("yale", 15, 156), ("orl", 40, 400), ("london", 102, 1020)):
        found = read_identities(data / name, name)
        assert (len(set(found.people)), len(found)) == (people, photos)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\n\n"])
def test_lfw_pairs(lfw, newline):
    (lfw / "pairs.txt").write_text("\ufeff" + LFW.replace("\n", newline), encoding="utf-8", newline="")
    pairs = read_pairs(lfw)
    assert (pairs.same.tolist(), pairs.folds.tolist()) == ([True, False] * 2, [0, 0, 1, 1])
    assert [pairs.tracks[track][0].stem for track in pairs.pairs[3]] == ["B_0002", "A_0002"]


@pytest.mark.parametrize(
    "text",
    [
        "Pairs, 1/2/2020\nsep=;\n" + YOUTUBE.replace(",", ";") + ";;;;\n",
        YOUTUBE.replace("\n1,", "\n1.0,").replace("/", "\\"),
        YOUTUBE.partition("\n")[2],
    ],
    ids=["titles and semicolons", "decimals and backslashes", "no header"],
)
def test_youtube_splits_as_spreadsheets_save_them(youtube, text):
    (youtube / "splits.txt").write_text(text)
    pairs = read_pairs(youtube, "youtube")
    assert (pairs.same.tolist(), pairs.folds.tolist()) == ([True, False] * 2, [1, 1, 2, 2])


def test_names_match_however_their_accents_are_composed(tmp_path):
    make(tmp_path, "Zoe\u0308/Zoe\u0308_0001.jpg", "Jos\xe9/Jos\xe9_0001.jpg")
    (tmp_path / "pairs.txt").write_text("1\nZo\xeb 1 1\nZo\xeb 1 Jose\u0301 1", "utf-8")
    assert read_pairs(tmp_path).same.tolist() == [True, False]


def test_bad_pair_lists(lfw):
    for text, message in (
        (LFW.replace("A\t1\t2", "A\t1\t7"), "line 2.*no number 7 of 'A'"),
        (LFW.replace("B\t1\t2", "B"), "line 4: expected"),
        (LFW + "A 1 2", "promises 4 pairs, got 5"),
        ("", "first line"),
    ):
        (lfw / "pairs.txt").write_text(text)
        with pytest.raises(ValueError, match=message):
            read_pairs(lfw)


@pytest.mark.parametrize(("dataset", "text"), [("lfw", LFW), ("youtube", YOUTUBE)], ids=["lfw", "youtube"])
def test_damaged_pair_lists(dataset, text, request):
    folder = request.getfixturevalue(dataset)
    for damaged in mutations(text.encode(), 150):
        (folder / "list").write_bytes(damaged)
        with contextlib.suppress(ValueError):
            assert 0 < len(read_pairs(folder, dataset, folder / "list").pairs) <= 5


def test_a_video_is_the_mean_of_its_frames(youtube):
    pairs, pixels = read_pairs(youtube, "youtube"), Pixels("none")
    frames = pixels.transform(pairs.tracks[0][::3])
    rows = train.describe_takes(pairs, pixels, frames=2).rows
    np.testing.assert_allclose(rows[0], (frames / np.linalg.norm(frames, axis=1)[:, None]).mean(axis=0), 1e-5)
    assert train.evaluate_verification(pairs, rows).summary()["accuracy"] == 100


def test_ranks_and_folds():
    result = Identification.of(np.array([[3.0, 2, 1], [3, 2, 1], [1, 1, 0]]), list("abc"), list("aca"))
    assert result.ranks.tolist() == [1, 3, 2]
    with pytest.raises(ValueError, match="'z' has probes"):
        Identification.of(np.ones((1, 3)), list("abc"), ["z"])
    # Each fold alone is separable, but not at the other's threshold.
    shifted = Verification(np.array([0.0, 1, 5, 6]), np.array([False, True] * 2), np.array([0, 0, 1, 1]))
    assert shifted.fold_accuracies().tolist() == [50, 50]


@pytest.mark.parametrize("classifier", ["LRC", "src", "svm", "k-means", "lda-mean", "lda-svm"])
def test_evaluate_identification(classifier, cli, tmp_path):
    make(tmp_path, *(f"{name}/{take}.png" for name in "ABC" for take in range(4)))
    common = ("evaluate", "identification", tmp_path, "--alignment", "none", "--classifier", classifier)
    (record,) = cli(*common, "--train", 2).records
    assert (record["people"], record["probes"], record["rank_1"]) == (3, 6, 100)
    assert cli(*common, "--gallery", "[01]", "--probes", "3").records[0]["probes"] == 3


def test_evaluate_plots_and_errors(cli, lfw):
    pytest.importorskip("matplotlib")
    verified = cli(
        "evaluate",
        "verification",
        lfw,
        "--descriptor",
        "pixels",
        "--alignment",
        "none",
        "--plot",
        lfw / "roc.png",
    )
    assert verified.records[0]["accuracy"] == 100
    common = ("evaluate", "identification", lfw)
    assert cli(*common, "--train", 1, "--plot", lfw / "cmc.png").records[0]["undetected"] == 4
    assert read_photo(lfw / "roc.png").std() > 0 < read_photo(lfw / "cmc.png").std()
    for options, message in (
        ((), "either --train"),
        (("--gallery", "sad"), "no photo has the condition 'sad'"),
        (("--train", 9, "--alignment", "none"), "at least one other photo"),
        (("--train", 1, "--descriptor", "contours", "--size", 9), "--size does not apply"),
        (("--train", 1, "--plot", lfw / "A" / "A_0001.jpg"), "overwritten"),
    ):
        assert message in cli(*common, *options).err
