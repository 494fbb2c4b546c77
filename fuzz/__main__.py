"""python -m fuzz TARGET [libFuzzer's options] [inputs to replay]. Without a target, lists them."""

import hashlib
import sys
import tempfile
import traceback
import warnings
from pathlib import Path

import atheris

WORK = Path("build/fuzz")
OPTIONS = ["-timeout=60", "-rss_limit_mb=3000", "-print_funcs=0", "-len_control=0"]


def fuzz(name, make_target, arguments):
    corpus, findings = WORK / "corpus" / name, WORK / "findings"
    for folder in (corpus, findings):
        folder.mkdir(parents=True, exist_ok=True)
    scratch = tempfile.TemporaryDirectory(dir=WORK, prefix="scratch-")
    target = make_target(Path(scratch.name))
    for seed in target.seeds:
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    places = set()

    def attempt(data):
        """A crash ends the run. An exception is saved, once for each place that raises it."""
        try:
            target.run(data)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (place := (type(error), frame.filename, frame.lineno)) not in places:
                places.add(place)
                (path := findings / f"{name}-{hashlib.sha1(data).hexdigest()}").write_bytes(data)
                print(f"Finding: {path}", traceback.format_exc(), sep="\n", file=sys.stderr)

    warnings.filterwarnings("error", "(?!Image size)", RuntimeWarning)  # NumPy's, and not Pillow's
    longest = max(map(len, target.seeds)) * 2 + 24
    options = [f"-artifact_prefix={findings}/{name}-", f"-max_len={longest}", *OPTIONS, *arguments]
    replaying = not all(word.startswith("-") for word in arguments)
    atheris.Setup(["fuzz", *options, *([] if replaying else [str(corpus)])], attempt)
    atheris.Fuzz()


# fernface loads its modules on first use, so the run stays inside this block.
with atheris.instrument_imports(include=["fernface"]):
    from fuzz.targets import TARGETS

    if len(sys.argv) == 1:
        print(*TARGETS, sep="\n")
    else:
        fuzz(sys.argv[1], TARGETS[sys.argv[1]], sys.argv[2:])
