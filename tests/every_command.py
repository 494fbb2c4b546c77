"""A small run of each command. As a script, it runs those that it is given and prints their statuses."""

import json
import sys
from contextlib import redirect_stdout

import numpy as np

import fernface as ff
from fernface.cli import main

# In an order in which each finds what it needs.
COMMANDS = [
    "find a.png --draw drawn.png -o found.csv",
    "align a.png -o crop.png --method frontal",
    "morph a.png a.png -o morph.mp4 --frames 3",
    "mesh a.png -o face.obj",
    "enroll people.db a.png",
    "identify people.db a.png",
    "verify a.png a.png",
    "gallery list people.db",
    "gallery reembed people.db --embedder bundled",
    "gallery rename people.db a b",
    "gallery remove people.db b",
    "track morph.mp4 --gallery people.db --draw tracked.mp4",
    "webcam --source morph.mp4",
    "train landmarks faces/few -o model.npz --stages 1 --ferns 64 --samples 64",
    "train asm faces/few -o asm.npz",
    "train template faces -o template.npz",
    "train area-filters faces/few --backgrounds empty -o area.npz",
    "train detector boxes.txt -o detector.npz --ferns 8 --windows 64 --proposal-steps 1 --refinement-steps 1",
    "train embedder people -o own.onnx --teacher bundled --steps 1 --width 0.1 --batch 2",
    "train calibration faces --embedder copy.onnx",
    "evaluate landmarks faces/few --model model.npz --plot errors.png",
    "evaluate detector boxes.txt",
    "evaluate identification people --train 1 --plot ranks.png",
    "evaluate verification people --plot roc.png",
]


def write_inputs(folder, photo):
    random, head = np.random.default_rng(0), photo[20:220:2, 125:325:2]
    face = ff.find_faces(head)
    ff.write_image(folder / "a.png", head)
    for index in range(4):
        ff.write_image(folder / f"empty/{index}.bmp", photo[300:, index * 100 :][:, :200])
    people = [f"people/{name}/{name}_000{take}.bmp" for name in "ABC" for take in (1, 2, 3)]
    faces = [f"faces/{'few' if index < 24 else 'more'}/{index}.bmp" for index in range(320)]
    for name in (*people, *faces):
        tint = random.uniform(0.6, 1, (4, 4, 1)).repeat(25, axis=0).repeat(25, axis=1)
        ff.write_image(folder / name, (head * tint).astype(np.uint8))
    for name in faces:
        points = face.landmarks[0] + random.normal(1, 0.3, (68, 2))
        np.savetxt((folder / name).with_suffix(".pts"), points, header="n_points: 68", comments="")
    x0, y0, x1, y1 = face.boxes[0]
    (folder / "boxes.txt").write_text(
        "".join(f"{name}\n1\n{x0} {y0} {x1 - x0} {y1 - y0}\n" for name in people)
    )
    (folder / "people/pairs.txt").write_text("2 1\nA 1 2\nA 1 B 1\nB 1 2\nB 2 A 2\n")
    (folder / "copy.onnx").write_bytes(ff.Embedder().path.read_bytes())


def status_of(command):
    try:
        with redirect_stdout(sys.stderr):
            main(command.split())
    except SystemExit as stop:
        return stop.code or 0


if __name__ == "__main__":
    from fernface.train.area_filters import cascade as area_cascade
    from fernface.train.asm import profiles as asm_profiles

    asm_profiles._VIEWS, area_cascade._STEPS = 100, 1  # no option makes these two brief
    print(json.dumps({command: status_of(command) for command in sys.argv[1:]}))
