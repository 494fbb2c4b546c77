"""Finding the image that an annotation names, whatever its ending is now."""

from pathlib import Path

from fernface.image import walk_images


class ImageIndex:
    """The images below a folder, by stem."""

    def __init__(self, folder: Path) -> None:
        self._by_stem: dict[str, list[Path]] = {}
        for path in walk_images(folder):
            self._by_stem.setdefault(path.stem, []).append(path)

    def find(self, stem: str, folder: Path | None = None) -> Path | None:
        """The image with this stem, which must lie directly in `folder` if that is given."""
        paths = [path for path in self._by_stem.get(stem, ()) if folder in (None, path.parent)]
        if len(paths) > 1:
            raise ValueError(f"{paths[0]} and {paths[1]} both fit the annotation of '{stem}': remove one")
        return paths[0] if paths else None
