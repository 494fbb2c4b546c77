"""Reads a fuzzer's bytes as edits to a model's arrays and metadata. Knows no kind of model."""

import copy
import math
import struct

import numpy as np

# What to do, to which array or setting, at which place in it, and with which value.
EDIT = struct.Struct("<BBHH")
_MOST_EDITS = 6
_NUMBERS = [0, 1, -1, 2, 3, 4, 7, 8, 15, 16, 17, 63, 64, 127, -128, 255, 256, 4096, 32767, -32768, 65535]
_NUMBERS += [2**31 - 1, -(2**31), 2**40, 0.5, 1e-3, 1e-30, 1e3, 1e5, -1e5, 1e12, 1e30, math.inf, math.nan]
_SETTINGS = [*_NUMBERS, 10**30, None, True, "", "esr", "msr", "planes", [], [0], [1, 1, 1], [[0, 1]], {}]
_TYPES = ["?", "i1", "u1", "i2", ">u2", "i4", "i8", "u8", "f2", ">f4", "f8", "c8", "S2", "U2", "m8[s]"]


def edited(arrays, metadata, data):
    arrays, metadata = dict(arrays), copy.deepcopy(metadata)
    count = min(len(data) // EDIT.size, _MOST_EDITS)
    for action, which, place, value in EDIT.iter_unpack(data[: count * EDIT.size]):
        if action % 10 >= len(_ARRAY_EDITS):
            _edit_metadata(metadata, which, place, value)
        elif names := [name for name, array in arrays.items() if array.dtype.kind in "iuf" and array.size]:
            with np.errstate(all="ignore"):
                _ARRAY_EDITS[action % 10](arrays, names[which % len(names)], place, value)
    return arrays, metadata


def _number(value):
    """One of the usual suspects, or any small number."""
    return np.array(_NUMBERS[value // 2 % len(_NUMBERS)] if value % 2 == 0 else value // 2 % 300)


def _set_one(arrays, name, place, value):
    arrays[name] = array = arrays[name].copy()
    array.flat[place % array.size] = _number(value).astype(array.dtype)


def _set_many(arrays, name, place, value):
    arrays[name] = array = arrays[name].copy()
    array.flat[place % 4 :: place // 4 % 4 + 1] = _number(value).astype(array.dtype)


def _scale(arrays, name, _, value):
    arrays[name] = (arrays[name] * _number(value)).astype(arrays[name].dtype)


def _resized(array, axis, length):
    return array.take(np.arange(length) % array.shape[axis], axis)


def _resize(arrays, name, place, value):
    array = np.atleast_1d(arrays[name])
    axis = place % array.ndim
    arrays[name] = _resized(array, axis, array.shape[axis] - 1 if value % 2 else value // 2 % 70)


def _resize_together(arrays, name, place, value):
    """Scales one axis of several arrays of a group alike, so that their sizes may still agree."""
    group, factor = name.rpartition(".")[0], (0, 1 / 16, 1 / 4, 1 / 2, 2)[value % 5]
    members = [key for key, array in arrays.items() if key.startswith(group) and array.ndim and array.size]
    for bit, key in enumerate(members):
        if place >> bit % 16 & 1:
            axis = value // 5 % arrays[key].ndim
            arrays[key] = _resized(arrays[key], axis, int(arrays[key].shape[axis] * factor))


def _retype(arrays, name, _, value):
    arrays[name] = arrays[name].astype(_TYPES[value % len(_TYPES)])


def _reshape(arrays, name, _, value):
    array = arrays[name]
    arrays[name] = (array.ravel(), array.T, array[None], array[..., None], np.array(array.flat[0]))[value % 5]


def _replace(arrays, name, place, value):
    arrays[name] = list(arrays.values())[place % len(arrays)]
    if value % 4 == 0:
        del arrays[name]


_ARRAY_EDITS = (_set_one, _set_many, _scale, _resize, _resize_together, _retype, _reshape, _replace)


def _edit_metadata(node, which, place, value):
    """The digits of `place` lead down the tree."""
    while node:
        key = list(node)[which % len(node)] if isinstance(node, dict) else which % len(node)
        if place % 2 and node[key] and isinstance(node[key], (dict, list)):
            node, (place, which) = node[key], divmod(place // 2, 8)
        elif value % 16 == 15:
            del node[key]
            return
        else:
            node[key] = copy.deepcopy(_SETTINGS[value % len(_SETTINGS)])
            return
