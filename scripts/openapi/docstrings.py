"""Attribute docstrings: a string on the line after a field or a type alias.

Editors show them, but Python discards them, so they are read from the source.
"""

import ast
import inspect
from collections.abc import Iterator
from importlib import import_module
from itertools import pairwise
from pkgutil import walk_packages
from types import ModuleType
from typing import Any


def field_docstrings(struct: type) -> dict[str, str]:
    """Return a struct's, with those of its bases and of any struct that it was derived from."""
    found: dict[str, str] = {}
    for base in reversed(struct.__mro__):
        if whole := vars(base).get("derived_from"):
            found |= field_docstrings(whole)
        elif base.__module__.startswith(("api.", "domain.", "infra.")):
            found |= _docstrings_in(_class_body(base))
    return found


def documented_aliases(*packages: ModuleType) -> Iterator[tuple[str, Any, str]]:
    """Yield the name, value and docstring of each module-level assignment that has a docstring."""
    for package in packages:
        for _, name, _ in walk_packages(package.__path__, f"{package.__name__}."):
            module = import_module(name)
            for alias, text in _docstrings_in(ast.parse(inspect.getsource(module)).body).items():
                yield alias, getattr(module, alias), text


def _class_body(struct: type) -> list[ast.stmt]:
    """A class that was made at run time has none."""
    module = ast.parse(inspect.getsource(import_module(struct.__module__)))
    classes = {node.name: node.body for node in module.body if isinstance(node, ast.ClassDef)}
    return classes.get(struct.__name__, [])


def _docstrings_in(body: list[ast.stmt]) -> dict[str, str]:
    found = {}
    for statement, following in pairwise(body):
        match statement, following:
            case (
                ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]),
                ast.Expr(ast.Constant(str(text))),
            ):
                found[name] = " ".join(text.split())
    return found
