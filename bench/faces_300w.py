"""The usual split of 300-W."""

import functools

import fernface as ff

TRAIN = ("afw", "lfpw/trainset", "helen/trainset")
COMMON = ("lfpw/testset", "helen/testset")
TEST = (*COMMON, "ibug")


@functools.cache
def read(data, names):
    return ff.datasets.read_landmarks(*(data / "300w" / name for name in names))


@functools.cache
def images(data, names):
    return [ff.read_image(path) for path in read(data, names).paths]
