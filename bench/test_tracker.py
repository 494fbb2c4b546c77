"""The tracker, against MediaPipe's face mesh."""

import itertools

import cv2
import numpy as np
import pytest

import clips
import faces_300w
import fernface as ff
from fernface.train.template.face_mesh import face_mesh
from tables import Table

PEER = Table(
    "tracker-peer",
    "Time per 640 x 480 frame with one face, search included, and the movement per frame of a still face "
    "under noise, in percent of the outer eye distance.",
    "Tracker",
    chart=("Time, ms", "Jitter, %"),
)
MOTION = Table(
    "tracker-motion", "The tracker's error as a multiple of that from fitting each frame alone.", "Motion"
)
RESPONSE = Table(
    "tracker-response",
    "Frames until the tracker has caught up. After a jump, that is to within half a point of a fresh "
    "fit's error; 30 means never.",
    "Event",
)
CLIPS = Table("tracker-clips", "How well faces keep their tracks.", "Clip")


@pytest.fixture(scope="module")
def stills(data):
    faces = faces_300w.read(data, ("helen/testset",))[5::22]
    # Only the labelled face may show.
    stills = [(ff.read_image(path), shape) for path, shape in zip(faces.paths, faces.landmarks, strict=True)]
    return [still for still in stills if len(ff.find_faces(still[0])) == 1]


def error(points, truth):
    return 100 * np.linalg.norm(points - truth, axis=-1).mean() / np.linalg.norm(truth[45] - truth[36])


def test_speed(data, race, report):
    video = itertools.islice(clips.read(data / "video/webcam-1.mp4"), 150)
    frames, tracker = [cv2.resize(frame, clips.SIZE) for frame in video], ff.Tracker()
    # The worker's own clock leaves out the transfer of the frames.
    with face_mesh(static=False) as process:
        spent = []
        seconds = race(
            lambda: list(map(tracker.update, frames)), peer=lambda: spent.append(process(frames).seconds)
        )
    ours, theirs = seconds["fernface"], np.median(spent)
    report(PEER, "fernface", {"Time, ms": 1e3 * ours / len(frames)})
    report(PEER, "MediaPipe", {"Time, ms": 1e3 * theirs / len(frames), "Times fernface's": theirs / ours})


def test_jitter(stills, report):
    random, ours, theirs = np.random.default_rng(0), [], []
    for still in stills:
        frame, tracker = clips.placed(*still, (320, 240))[0], ff.Tracker()
        frames = [clips.noisy(frame, random) for _ in range(60)]
        ours.append([tracker.update(frame).landmarks[0] for frame in frames])
        with face_mesh(static=False) as process:
            theirs.append(np.array(process(frames).points)[..., :2])
    for name, points in [("fernface", ours), ("MediaPipe", theirs)]:
        movement = np.linalg.norm(np.diff(points, axis=1), axis=-1).mean()
        report(PEER, name, {"Jitter, %": 100 * movement / 80})


@pytest.mark.parametrize(("name", "pace"), [("slow", 0.15), ("brisk", 1), ("fast", 3)])
def test_error_in_motion(stills, name, pace, report):
    random, tracked, alone = np.random.default_rng(0), [], []
    for still in stills:
        tracker = ff.Tracker()
        for frame, truth in clips.swaying(*still, pace, random):
            followed, found = tracker.update(frame), ff.find_faces(frame, 80)
            if len(found):
                alone.append(error(found.landmarks[0], truth))
                tracked.append(error(followed.landmarks[0], truth) if len(followed) else 100)
    report(MOTION, name.capitalize(), {"Error, times": np.mean(tracked) / np.mean(alone)})


def frames_until(tracker, frame, done):
    random = np.random.default_rng(0)
    return next((count for count in range(1, 30) if done(tracker.update(clips.noisy(frame, random)))), 30)


def test_response(stills, report):
    settling, pick_up, kept = [], [], []
    for index, still in enumerate(stills):
        for jump in (4, 15, 50, 200):
            tracker = ff.Tracker()
            frames_until(tracker, clips.placed(*still, (220, 240))[0], lambda _: False)
            frame, truth = clips.placed(*still, (220 + jump, 240))
            fresh = error(ff.find_faces(frame, 80).landmarks[0], truth)
            random = np.random.default_rng(0)
            results = [tracker.update(clips.noisy(frame, random)) for _ in range(29)]
            errors = np.array(
                [error(faces.landmarks[0], truth) if len(faces) == 1 else 100 for faces in results]
            )
            settling.append(np.append(errors < fresh + 0.5, True).argmax() + 1)
            kept.append(results[-1].ids.tolist() == [0])
        for waited in (1, 2, 3):
            tracker, first = ff.Tracker(), clips.placed(*stills[index - 1], (160, 240), 60)[0]
            for _ in range(waited):
                tracker.update(first)
            both = np.hstack([first[:, :320], clips.placed(*still, (480, 240), 60)[0][:, 320:]])
            pick_up.append(frames_until(tracker, both, lambda faces: len(faces) == 2))
    jumps = f"{len(settling)} jumps of 4 to 200 pixels"
    for event, frames in [(jumps, settling), ("A new face", pick_up)]:
        report(RESPONSE, event, {"Mean": f"{np.mean(frames):.2f}", "Most": max(frames)})
    report(
        RESPONSE,
        jumps,
        {"Cases over 3": sum(count > 3 for count in settling), "Id kept, %": 100 * np.mean(kept)},
    )


def test_real_clips(data, report):
    for name in ("webcam-1.mp4", "webcam-2.mp4", "two-faces.gif", "signing.mkv"):
        tracker = ff.Tracker()
        ids = [tracker.update(frame).ids.tolist() for frame in clips.read(data / "video" / name)]
        people = 2 if name == "two-faces.gif" else 1
        tracked = 100 * np.mean([len(frame) == people for frame in ids])
        changes = len(set(itertools.chain(*ids))) - people
        report(CLIPS, name, {"Frames with every face tracked, %": f"{tracked:.1f}", "Id changes": changes})


def test_crossings(stills, report):
    changes = 0
    for pair in itertools.pairwise(stills):
        tracker, ids = ff.Tracker(), [set(), set()]
        for frame, centres in clips.crossing(*pair):
            faces = tracker.update(frame)
            if np.linalg.norm(centres[0] - centres[1]) > 60:
                for face in faces:
                    ids[np.linalg.norm(centres - face.landmarks[0].mean(axis=0), axis=1).argmin()].add(
                        int(face.ids[0])
                    )
        changes += sum(abs(len(seen) - 1) for seen in ids)
    report(CLIPS, f"{len(stills) - 1} made-up crossings", {"Id changes": changes})
