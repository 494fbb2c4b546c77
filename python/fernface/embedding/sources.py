"""The file behind an embedder's name."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from fernface._support.files import StrPath
from fernface._support.modelfile import BUNDLED
from fernface._support.runtime import import_extra
from fernface.embedding import dlib_resnet


class HubFile(NamedTuple):
    """One version of a file on the Hugging Face hub."""

    repository: str
    name: str
    revision: str
    sha256: str


BUNDLED_MODELS = {"bundled": "embedder.onnx", "small": "embedder-small.onnx"}
HUB_MODELS = {
    "sface": HubFile(
        "opencv/face_recognition_sface",
        "face_recognition_sface_2021dec.onnx",
        "3d7082438a6e4551e840c9b2bb60b71e8da4b524",
        "0ba9fbfa01b5270c96627c4ef784da859931e02f04419c829e83484087c34e79",
    )
}
NAMES = (*BUNDLED_MODELS, "dlib", *HUB_MODELS)


def locate(model: StrPath) -> Path:
    if isinstance(model, str) and model in BUNDLED_MODELS:
        return BUNDLED / BUNDLED_MODELS[model]
    if model == "dlib":
        return dlib_resnet.installed_file()
    if isinstance(model, str) and model in HUB_MODELS:
        return download(HUB_MODELS[model])
    if not Path(model).is_file():
        raise FileNotFoundError(f"embedder: expected {', '.join(NAMES)} or a model file, got '{model}'")
    return Path(model)


def download(file: HubFile) -> Path:
    """Once the file is in the hub's cache, the network is left alone."""
    hub = import_extra("huggingface_hub", "hub", f"fetching {file.repository}")
    try:
        path = Path(hub.hf_hub_download(file.repository, file.name, revision=file.revision))
    except Exception as error:  # the hub's errors and its HTTP client's share no base
        reason = " ".join(str(error.__cause__ or error).split())[:300]
        raise OSError(
            f"could not fetch {file.name} from the Hugging Face repository {file.repository} ({reason}). "
            "Download it another way and give its path as the embedder"
        ) from None
    if hashlib.sha256(path.read_bytes()).hexdigest() != file.sha256:
        raise OSError(f"{path}: its SHA-256 is not that of {file.name}; delete it to fetch it again")
    return path
