"""Runs numpydoc's validation on every public name, and fails if it finds a fault."""

import inspect
import sys

from numpydoc.docscrape import get_doc_object
from numpydoc.validate import Validator, validate

import public_names

# A docstring with a summary and known sections; the signature's parameters, in order; a result, if any.
CHECKS = {"GL06", "GL08", "SS01", "PR01", "PR02", "PR03", "PR07", "PR10", "RT01", "YD01"}


class PublicValidator(Validator):
    def __init__(self, obj_name, value):
        # Without these options, numpydoc lists a class's members as if its docstring did.
        super().__init__(get_doc_object(value, config={"show_class_members": False}))

    @property
    def doc_all_parameters(self):
        """A record's fields may stand under Attributes."""
        fields = self._doc_parameters(["Attributes"]).items()
        return super().doc_all_parameters or {k: v for k, v in fields if k in self.signature_parameters}

    @property
    def signature_parameters(self):
        return () if getattr(self.obj, "_is_protocol", False) else super().signature_parameters


def faults(path, value):
    found = [text for code, text in validate(path, PublicValidator, value=value)["errors"] if code in CHECKS]
    returns_nothing = inspect.isroutine(value) and public_names.annotations(value).get("return", 0) is None
    if returns_nothing and value.__doc__ and get_doc_object(value)["Returns"]:
        found.append("Has a Returns section, but returns nothing")
    return found


def main():
    names = {path: value for names in public_names.by_module().values() for path, value in names.items()}
    for cls in list(filter(inspect.isclass, names.values())):
        names |= public_names.members(cls)
    lines = [f"{path}: {fault}" for path, value in names.items() for fault in faults(path, value)]
    print(*lines, f"{len(lines)} faults in the docstrings of {len(names)} public names", sep="\n")
    return bool(lines)


if __name__ == "__main__":
    sys.exit(main())
