"""ONNX models in 8-bit integers."""

import logging
import tempfile
from pathlib import Path

import numpy as np
from onnxruntime import quantization

from fernface._support.arrays import Float32
from fernface.embedding.graph import INPUT


class _Samples(quantization.CalibrationDataReader):
    def __init__(self, views: Float32) -> None:
        self._batches = iter(np.array_split(views, max(1, len(views) // 16)))

    def get_next(self) -> dict[str, Float32] | None:
        batch = next(self._batches, None)
        return None if batch is None else {INPUT: batch}


def quantized(model: bytes, views: Float32) -> bytes:
    """`model` in integers, with each layer's range measured on `views`."""
    # The quantiser advises, through the root logger, on steps that this graph does not need.
    muted = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with tempfile.TemporaryDirectory() as folder:
            source, target = Path(folder, "float.onnx"), Path(folder, "integer.onnx")
            source.write_bytes(model)
            quantization.quantize_static(
                source,
                target,
                _Samples(views),
                quant_format=quantization.QuantFormat.QOperator,
                activation_type=quantization.QuantType.QUInt8,
                per_channel=True,
                reduce_range=True,  # 7-bit weights: sums of 8-bit ones saturate on x86 without VNNI
            )
            return target.read_bytes()
    finally:
        logging.disable(muted)
