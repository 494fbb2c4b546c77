"""MkDocs hooks: the README becomes the home page, and each public module gets a reference page."""

import importlib
import inspect
import re
from pathlib import Path

from mkdocs.structure.files import File

import public_names

ROOT = Path(__file__).parent.parent
# Pages that lie outside docs/, and their names on the site.
OUTSIDE = {
    "README.md": "index.md",
    "CHANGELOG.md": "changelog.md",
    "CONTRIBUTING.md": "contributing.md",
    "fuzz/README.md": "fuzzing.md",
    "LICENSE": "licence.md",
    "third_party/README.md": "third-party.md",
}
CARDS = sorted(ROOT.glob("docs/models/*.md"))
MODULES = public_names.by_module()


def on_config(config):
    tabs = {title: pages for tab in config.nav for title, pages in tab.items()}
    tabs["Reference"] += [{module: f"reference/{module}.md"} for module in MODULES]
    tabs["Models"] += [f"models/{card.name}" for card in CARDS]


def on_files(files, config):
    for source, page in OUTSIDE.items():
        text = re.sub(r'(\]\(|src=")docs/', r"\1", (ROOT / source).read_text("utf-8"))
        files.append(File.generated(config, page, content=text))
    links = (f"- [{card.read_text('utf-8').splitlines()[0].lstrip('# ')}]({card.name})" for card in CARDS)
    files.append(File.generated(config, "models/index.md", content="\n".join(["# Model cards", "", *links])))
    for module, names in MODULES.items():
        summary = inspect.getdoc(importlib.import_module(module))
        text = "\n\n".join([f"# {module}", summary, *(f"::: {path}" for path in names)])
        files.append(File.generated(config, f"reference/{module}.md", content=text))


def on_page_markdown(markdown, **_):
    for source, page in {**OUTSIDE, "models": "models/index.md"}.items():
        markdown = re.sub(rf"\]\((\.\./)?{re.escape(source)}(?=[#)])", f"]({page}", markdown)
    return markdown
