import doctest
import importlib
import pkgutil
import re
import shutil
from pathlib import Path

import pytest

import fernface as ff

ROOT = Path(__file__).parent.parent
PAGES = {path.relative_to(ROOT).as_posix(): path for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page].read_text("utf-8"), re.MULTILINE | re.DOTALL)


def modules_with_examples():
    package = Path(ff.__file__).parent
    paths = [path for path in sorted(package.rglob("*.py")) if ">>> " in path.read_text("utf-8")]
    names = (".".join(path.relative_to(package.parent).with_suffix("").parts) for path in paths)
    return [name.removesuffix(".__init__") for name in names]


@pytest.fixture
def folder_with_photo(photo_path, tmp_path, monkeypatch):
    shutil.copy(photo_path, tmp_path / "photo.jpg")
    monkeypatch.chdir(tmp_path)


def docstring_examples():
    for module in modules_with_examples():
        # Without the module's own names, so that an example must import what it uses.
        for test in doctest.DocTestFinder().find(importlib.import_module(module), globs={}):
            if test.examples:
                yield pytest.param(test, id=test.name)


@pytest.mark.usefixtures("folder_with_photo")
@pytest.mark.parametrize("example", list(docstring_examples()))
def test_docstring_examples_run(example):
    flags = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
    runner, report = doctest.DocTestRunner(verbose=False, optionflags=flags), []
    assert not runner.run(example, out=report.append).failed, "".join(report)


@pytest.mark.usefixtures("folder_with_photo")
@pytest.mark.parametrize("page", [page for page in sorted(PAGES) if blocks(page, "python")])
def test_python_examples_run(page):
    """Blocks marked `py` need the reader's own files, and are not run."""
    names = {"__name__": "example"}
    for block in blocks(page, "python"):
        exec(compile(block, page, "exec"), names)
    assert "ff" in names


@pytest.mark.parametrize("page", [page for page in sorted(PAGES) if blocks(page, "sh")])
def test_commands_and_options_exist(page, cli):
    for line in "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines():
        if found := re.search(r"(?:^|&& )fernface ((?:train |evaluate |gallery )?[a-z-]+)([^#]*)", line):
            usage = cli(*found[1].split(), "--help")
            assert usage.status == 0, line
            # The help shortens long names to fit.
            assert all(option[:12] in usage.out for option in re.findall(r" (--?[a-z-]+)", found[2])), line


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", PAGES[page].read_text("utf-8"), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


@pytest.mark.parametrize("group", ["commands", "train", "evaluate"])
def test_the_command_page_names_every_command(group):
    page = PAGES["docs/cli.md"].read_text("utf-8")
    modules = pkgutil.iter_modules(importlib.import_module(f"fernface.cli.{group}").__path__)
    names = [module.name.replace("_", "-") for module in modules]
    assert [name for name in names if not re.search(rf"`({group} )?{name}\b", page)] == []


def test_the_reference_names_every_export():
    reference = PAGES["docs/api.md"].read_text("utf-8")
    assert [name for name in ff.__all__ if not re.search(rf"`{name}\b", reference)] == []
