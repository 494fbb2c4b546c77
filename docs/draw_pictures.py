"""Draws the pictures of the README and the manual from the sample photo."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import fernface as ff

DOCS = Path(__file__).parent
SIDE = 160


def save(name, panels):
    strip = Image.new("RGB", (SIDE * len(panels), SIDE + 18), "white")
    for index, (label, picture) in enumerate(panels.items()):
        strip.paste(Image.fromarray(picture), (index * SIDE, 0))
        ImageDraw.Draw(strip).text(
            ((index + 0.5) * SIDE, SIDE + 9), label, "black", anchor="mm", font_size=12
        )
    strip.save(DOCS / "pictures" / f"{name}.jpg", quality=85, optimize=True)


def wired(image, points, triangles):
    picture = Image.fromarray(image).resize((3 * SIDE, 3 * SIDE))
    pen = ImageDraw.Draw(picture)
    for corners in 3 * points[triangles] + 1:
        pen.polygon(corners.ravel().tolist(), outline="white")
    return np.array(picture.reduce(3))


def main():
    photo = ff.read_image(DOCS.parent / "examples" / "astronaut.jpg")
    found = ff.find_faces(photo).landmarks[0]
    large = np.asarray(Image.fromarray(photo[10:250, 60:400]).resize((680, 480), Image.Resampling.LANCZOS))
    Image.fromarray(ff.draw(large, ff.find_faces(large))).save(
        DOCS / "pictures" / "landmarks.jpg", quality=88
    )
    framing = ff.geometry.Similarity.from_parts(0.95, 0, *((80, 95) - 0.95 * found.mean(axis=0)))
    image, face = ff.warp.affine(photo, framing, SIDE), framing(found)

    tilted = ff.geometry.Similarity.from_parts(0.94, -0.34, -20, 100)
    turned, points = ff.train.turned_view(ff.warp.affine(photo, tilted, border="edge"), tilted(found), 22)
    corner = (80, 95) - 0.9 * points.mean(axis=0)
    given = ff.warp.affine(turned, ff.geometry.Similarity.from_parts(0.9, 0, *corner), SIDE)
    crops = {method: ff.align(turned, points, method, SIDE)[0] for method in ff.alignment.METHODS}
    save("alignment", {"input (turned synthetically)": given, **crops})

    target = face.copy()
    for part, factor in [("left_eye", 1.35), ("right_eye", 1.35), ("mouth", 0.75)]:
        rows = ff.layouts.IBUG_68.part(part)
        target[rows] = face[rows].mean(axis=0) + factor * (face[rows] - face[rows].mean(axis=0))
    panels = {
        "delaunay": wired(image, face, ff.geometry.delaunay(face)),
        "affine": ff.warp.affine(image, [[0.9, 0.3, -15], [-0.2, 0.9, 25]]),
        "thin_plate": ff.warp.thin_plate(image, face, target, border="edge"),
        "piecewise_affine": ff.warp.piecewise_affine(image, face, target, border="edge"),
        "face_mask": image * ff.warp.face_mask(face, SIDE)[..., None],
    }
    save("warps", panels)

    other = 255 - (255 - np.asarray(Image.fromarray(panels["thin_plate"]).convert("L"))) // 4 * 3
    save(
        "morph", {f"weight {t:g}": ff.warp.morph(image, face, other, target, t) for t in np.linspace(0, 1, 5)}
    )

    mesh, coarse = ff.mesh.reconstruct(photo, found), ff.mesh.reconstruct(photo, found, 0)
    flat = coarse.vertices[:, :2] * (1, -1)
    flat = (flat - (flat.min(axis=0) + flat.max(axis=0)) / 2) * 140 / np.ptp(flat[:, 1]) + 80
    views = {
        "before subdivision": wired(np.zeros_like(image), flat, coarse.triangles),
        "shape": ff.mesh.Mesh(mesh.vertices, mesh.triangles).render(30, size=SIDE),
        "front": mesh.render(size=SIDE),
        "yaw 30": mesh.render(30, size=SIDE),
        "yaw -45, pitch 10": mesh.render(-45, 10, size=SIDE),
    }
    save("mesh", views)


if __name__ == "__main__":
    main()
