"""The file behind an embedder's name."""

from pathlib import Path

from fernface._support.files import StrPath
from fernface._support.modelfile import BUNDLED
from fernface._support.runtime import import_extra
from fernface.embedding import dlib_resnet

HUB_MODELS = {"sface": ("opencv/face_recognition_sface", "face_recognition_sface_2021dec.onnx")}
NAMES = ("bundled", "dlib", *HUB_MODELS)


def locate(model: StrPath) -> Path:
    if model == "bundled":
        return BUNDLED / "embedder.onnx"
    if model == "dlib":
        return dlib_resnet.installed_file()
    if isinstance(model, str) and model in HUB_MODELS:
        return download(*HUB_MODELS[model])
    if not Path(model).is_file():
        raise FileNotFoundError(f"embedder: expected {', '.join(NAMES)} or a model file, got '{model}'")
    return Path(model)


def download(repository: str, file: str) -> Path:
    """A file of the Hugging Face hub. Once it is in the hub's cache, the network is left alone."""
    hub = import_extra("huggingface_hub", "hub", f"fetching {repository}")
    cached = hub.try_to_load_from_cache(repository, file)
    try:
        return Path(cached if isinstance(cached, str) else hub.hf_hub_download(repository, file))
    except Exception as error:  # the hub's errors and its HTTP client's share no base
        reason = " ".join(str(error.__cause__ or error).split())[:300]
        raise OSError(
            f"could not fetch {file} from the Hugging Face repository {repository} ({reason}). "
            "Download it another way and give its path as the embedder"
        ) from None
