"""People's names, as a gallery spells them."""

import unicodedata

MAX_NAME_LENGTH = 1000


def as_name(name: str) -> str:
    """One spelling for text that looks the same: macOS splits accents off letters in file names."""
    if not isinstance(name, str):
        raise TypeError(f"name: expected text, got {type(name).__name__}")
    text = unicodedata.normalize("NFC", name).strip()
    if not 0 < len(text) <= MAX_NAME_LENGTH:
        raise ValueError(f"name: expected 1 to {MAX_NAME_LENGTH} characters, got {len(text)}")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError(f"name: expected Unicode text, got {text!a}") from None
    return text
