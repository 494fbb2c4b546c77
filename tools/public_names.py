"""The package's public names: what it exports, and the types that those take, return or derive from."""

import annotationlib
import functools
import inspect
import typing

import fernface

PROPERTIES = (property, functools.cached_property)


def is_ours(value):
    return str(getattr(value, "__module__", "")).startswith("fernface.") and "._core" not in value.__module__


def path_of(value):
    return f"{value.__module__}.{value.__qualname__}"


def members(cls):
    """A class's own public methods and properties, by path."""
    return {
        f"{path_of(cls)}.{name}": getattr(cls, name)
        for name, value in vars(cls).items()
        if not name.startswith("_")
        and (inspect.isroutine(value) or isinstance(value, PROPERTIES))
        # An override without a docstring has that of its base class.
        and (value.__doc__ or not any(hasattr(base, name) for base in cls.__bases__))
    }


def annotations(value):
    value = getattr(value, "fget", None) or getattr(value, "func", value)
    return annotationlib.get_annotations(value, format=annotationlib.Format.FORWARDREF)


def _classes_in(hint):
    if inspect.isclass(hint) and is_ours(hint) and not hint.__name__.startswith("_"):
        yield hint
    for argument in hint if isinstance(hint, list) else typing.get_args(hint):
        yield from _classes_in(argument)


def _classes_used_by(value):
    parts = [value]
    if inspect.isclass(value):
        yield from _classes_in(list(value.__bases__))
        parts += [*members(value).values(), *filter(inspect.isfunction, [value.__init__])]
    for part in parts:
        for name, hint in annotations(part).items():
            if not name.startswith("_"):
                yield from _classes_in(hint)


def by_module():
    """{module: {path: function or class}}. Each stands once, under the path that users call it by."""
    exported = [getattr(fernface, name) for name in fernface.__all__]
    modules, seen = {}, set()
    for module in [fernface, *filter(inspect.ismodule, exported)]:
        named = {f"{module.__name__}.{name}": getattr(module, name) for name in module.__all__}
        modules[module.__name__] = {
            path: value
            for path, value in named.items()
            if (inspect.isclass(value) or inspect.isroutine(value)) and is_ours(value) and value not in seen
        }
        seen.update(modules[module.__name__].values())
    for names in modules.values():
        waiting = list(names.values())
        while waiting:
            for cls in _classes_used_by(waiting.pop(0)):
                if cls not in seen:
                    seen.add(cls)
                    waiting.append(cls)
                    names[path_of(cls)] = cls
    return modules
