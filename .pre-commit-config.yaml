# The linters of .ci/lint, from the active environment, so that their versions are those of CI.
exclude: ^third_party/
repos:
  - repo: local
    hooks:
      - { id: ruff, name: ruff, entry: ruff check --force-exclude, language: system, types: [python] }
      - { id: ruff-format, name: ruff format, entry: ruff format --force-exclude, language: system, types: [python] }
      - { id: mypy, name: mypy, entry: mypy, language: system, files: ^python/, pass_filenames: false }
      - { id: imports, name: import-linter, entry: lint-imports, language: system, files: ^python/, pass_filenames: false }
      - id: docstrings
        name: numpydoc
        entry: python tools/check_docstrings.py
        language: system
        files: ^python/
        pass_filenames: false
      - id: manual
        name: mkdocs
        entry: mkdocs build --strict
        language: system
        files: \.md$|^mkdocs\.yml$|^python/
        pass_filenames: false
      - { id: clang-format, name: clang-format, entry: clang-format -i, language: system, files: '^cpp/.*\.[ch]pp$' }
      - { id: clang-tidy, name: clang-tidy, entry: .ci/clang-tidy, language: system, files: '^cpp/.*\.cpp$', require_serial: true }
