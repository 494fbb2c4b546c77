"""The files that programs write, mutated byte by byte."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing

import numpy as np
from PIL import Image

import fernface as ff
from fernface._support.modelfile import ModelFile, blamed_on
from fernface.bulk.journal import open_journal
from fernface.datasets.photos import read_photos
from fernface.embedding import dlib_resnet
from fernface.embedding.graph import INPUT, GraphWriter
from fuzz.common import FACE, HEAD, assert_finite, detect, file_target

RECTANGLES = "<rects><_>5 1 3 4 -1.</_><_>5 1 3 2 2.</_></rects><tilted>1</tilted>"
CASCADE = """<opencv_storage><cascade><featureType>{}</featureType><height>12</height><width>12</width>
<stages><_><stageThreshold>0</stageThreshold><weakClassifiers><_><internalNodes>{}</internalNodes>
<leafValues>1 -1 -1</leafValues></_></weakClassifiers></_></stages><features><_>{}</_></features></cascade>
</opencv_storage>"""
OLD_CASCADE = f"""<opencv_storage><mine><size>12 12</size><stages><_><trees><_><_>
<feature>{RECTANGLES}</feature>
<threshold>-0.1</threshold><left_val>1</left_val><right_val>-1</right_val></_></_></trees>
<stage_threshold>0</stage_threshold><next>-1</next></_></stages></mine></opencv_storage>"""


def cascade(folder):
    seeds = [
        CASCADE.format("HAAR", "1 -1 0 -0.1 0 -2 0 -0.1", RECTANGLES),
        CASCADE.format("LBP", "0 -1 0 0 0 1 0 0 -8 0 0", "<rect>0 0 3 3</rect>"),
        OLD_CASCADE,
    ]
    return file_target(folder / "cascade.xml", seeds, ff.Detector, detect)


def encoded(kind, mode="RGB"):
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6  # the orientation
    Image.fromarray(HEAD[:6, :8]).convert(mode).save(file, kind, exif=exif)
    return file.getvalue()


def image(folder):
    seeds = [encoded(kind) for kind in ("JPEG", "PNG", "WEBP", "GIF", "TIFF", "BMP", "PPM")]
    return file_target(
        folder / "photo", [*seeds, encoded("PNG", "P"), encoded("TIFF", "I")], ff.read_image, len
    )


def photo_archive(folder):
    seeds = [io.BytesIO() for _ in range(3)]
    for file, method in zip(seeds, (zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA), strict=True):
        with zipfile.ZipFile(file, "w", method) as archive:
            archive.writestr(zipfile.ZipInfo("a/1.png"), encoded("PNG"), method)
    seeds = [file.getvalue() for file in seeds]
    return file_target(folder / "photos.zip", seeds, lambda path: list(read_photos(path)), len)


def model_container(folder):
    path = folder / "model.npz"
    ModelFile("any", {"a": np.eye(2)}, {"b": [1]}).save(path)
    return file_target(path, [path.read_bytes()], ModelFile.load, repr)


def dlib_network(folder):
    """The first layers, with ~ for 256 bytes of weights. A file so short is always refused."""

    def layer(name, count):
        sides = (b"\x02" + side.to_bytes(2, "little") for side in (2, count, 1, 1, 1))
        return name + b"".join(sides) + b"~" * (count // 64)

    def load(path):
        with blamed_on(path):
            return dlib_resnet.to_onnx(path.read_bytes())

    seed = b"loss_metric_" + layer(b"con_4", 4736) + layer(b"affine_", 64) + layer(b"con_4", 9280)
    return file_target(folder / "net.dat", [seed], load, len, lambda data: data.replace(b"~", bytes(256)))


def toy_embedder():
    graph = GraphWriter()
    pooled = graph.add("AveragePool", INPUT, kernel_shape=[16, 16])
    graph.add("Flatten", graph.convolve(pooled, np.eye(2, 3)[:, :, None, None], np.ones(2), 1, 0))
    return graph.finish(16, 2, {"fernface": json.dumps({"template": "dlib"})})


def onnx_embedder(folder):
    def use(embedder):
        assert_finite(embedder.embed(HEAD, FACE))

    return file_target(folder / "model.onnx", [toy_embedder()], ff.Embedder, use)


def toy_yunet(box_values=4):
    from onnx import TensorProto, helper

    nodes, outputs = [], []
    for stride in (8, 16, 32):
        nodes.append(
            helper.make_node("MaxPool", ["x"], [f"p{stride}"], kernel_shape=[1, 1], strides=[stride] * 2)
        )
        nodes.append(helper.make_node("ReduceMin", [f"p{stride}"], [f"m{stride}"], axes=[1]))
        for head, copies in (("cls", 1), ("obj", 1), ("bbox", box_values)):
            nodes.append(helper.make_node("Concat", [f"m{stride}"] * copies, [f"{head}{stride}"], axis=1))
            nodes.append(helper.make_node("Tanh", [f"{head}{stride}"], [f"{head}_{stride}"]))
            outputs.append(helper.make_tensor_value_info(f"{head}_{stride}", TensorProto.FLOAT, None))
    inputs = [helper.make_tensor_value_info("x", TensorProto.FLOAT, [1, 3, 64, 64])]
    graph = helper.make_graph(nodes, "g", inputs, outputs)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    return model.SerializeToString()


def yunet(folder):
    return file_target(folder / "yunet.onnx", [toy_yunet()], ff.Detector, detect)


def journal(folder):
    def resume(_):
        with open_journal(folder / "out", {}, resume=True) as records:
            records.add({"path": "new", "faces": []})
            return [json.loads(line) for line in records.lines()]

    def use(records):
        assert records[-1]["path"] == "new"

    seed = '{}\n{"path": ".", "faces": [], "stamp": "1 2"}\n{"path": "b", "error": "bad", "stamp": ""}\n{"pa'
    return file_target(folder / "out.partial", [seed], resume, use)


def gallery(folder):
    """Changes what the tables hold. The file's own structure is SQLite's to check."""
    (model := folder / "toy.onnx").write_bytes(toy_embedder())
    embedder = ff.Embedder(model)
    with ff.Gallery(path := folder / "people.db", embedder, threshold=0.5) as people:
        people.enroll("Ada", HEAD, FACE)
    with closing(sqlite3.connect(path)) as db:
        cells = [
            (table, column, db.execute(f"SELECT {column} FROM {table}").fetchone()[0])
            for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            for (column,) in db.execute("SELECT name FROM pragma_table_info(?)", [table]).fetchall()
        ]
    original = path.read_bytes()

    def encode(data):
        """The first byte picks a cell, the second a type, and the rest is its new value."""
        table, column, _ = cells[sum(data[:1]) % len(cells)]
        kind = ("BLOB", "TEXT", "INTEGER", "REAL")[sum(data[1:2]) % 4]
        path.write_bytes(original)
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("PRAGMA synchronous = OFF")
            db.execute(f"UPDATE {table} SET {column} = CAST(? AS {kind})", [data[2:]])
        return path.read_bytes()

    def use(people):
        with people:
            json.dumps(
                [people.people(), *(match.to_record() for match in people.identify(HEAD, FACE))],
                allow_nan=False,
            )
            people.reembed(embedder)

    cells = [cell for cell in cells if cell[1] not in ("id", "face", "jpeg")]
    seeds = [
        bytes([index, (bytes, str, int).index(type(value))])
        + (value if type(value) is bytes else str(value).encode())
        for index, (_, _, value) in enumerate(cells)
    ]
    return file_target(path, seeds, lambda path: ff.Gallery(path, embedder, threshold=0.5), use, encode)


TARGETS = {
    "cascade-xml": cascade,
    "image": image,
    "photo-archive": photo_archive,
    "model-container": model_container,
    "dlib-network": dlib_network,
    "onnx-embedder": onnx_embedder,
    "yunet": yunet,
    "journal": journal,
    "gallery": gallery,
}
