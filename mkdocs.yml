site_name: fernface
site_dir: build/site
# The pages then open straight from the disk, without a server.
use_directory_urls: false
exclude_docs: "*.py"
hooks: [tools/site_hooks.py]
watch: [python, README.md]

theme:
  name: material
  font: false # web fonts would be fetched from another host
  palette: { primary: teal, accent: teal }
  features: [content.code.copy, navigation.sections, navigation.tabs, navigation.footer]

validation:
  anchors: warn
  omitted_files: warn
  unrecognized_links: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - tables
  - toc: { permalink: true }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            docstring_style: numpy
            # numpydoc checks the parameters, and unlike this reader it knows those of a NamedTuple.
            docstring_options: { warn_unknown_params: false }
            docstring_section_style: list
            filters: ["!^_"]
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_root_full_path: false
            show_root_heading: true
            show_source: false
            show_symbol_type_heading: true

# The hooks add the reference pages and the model cards.
nav:
  - Manual:
      - Overview: index.md
      - guide.md
      - cli.md
      - Finding faces: [detectors.md, landmarks.md, asm.md, tracking.md]
      - Shape: [alignment.md, warps.md, 3d.md]
      - Naming faces: [recognition.md, embedders.md, classifiers.md]
      - Many photos and video: [bulk.md, video.md]
      - More: [training.md, migrating.md, changelog.md]
  - Reference:
      - api.md
  - Results:
      - benchmarks.md
      - papers.md
  - Models:
      - models/index.md
  - Contributing:
      - contributing.md
      - architecture.md
      - fuzzing.md
      - Licence: licence.md
      - Third-party code: third-party.md
