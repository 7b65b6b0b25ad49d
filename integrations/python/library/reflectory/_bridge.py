"""What the engine asks of an interpreter. `interpreter.ts` is the other side."""

import inspect
import random
import sys
import types

from . import _scripts
from ._extensions import Extension, sync
from ._host import host
from ._native import Bound, free_callbacks, to_js, to_py


def _methods(cls):
    found = {}
    for base in reversed(cls.__mro__):
        found.update(vars(base) if base.__module__ != Extension.__module__ else {})
    for name, member in found.items():
        if name.startswith("_") or name in ("get_parameters", "set_parameters"):
            continue
        if inspect.iscoroutinefunction(member) or inspect.isgeneratorfunction(member):
            if host.isHook(name):
                raise TypeError(
                    f"{cls.__name__}.{name} must be a plain method: a step does not wait"
                )
        # A decorator may have made the method any kind of callable.
        elif callable(bound := getattr(cls, name, None)) and not isinstance(bound, type):
            yield name


def _describe_class(cls):
    if "__dataclass_fields__" in vars(cls):
        raise TypeError(f"{cls.__name__} needs no @dataclass: its annotations are its parameters")
    for name, field in cls._fields_.items():
        try:
            field.reset(types.SimpleNamespace(_js_=host.record()))
        except Exception as error:
            _scripts.blame(error, field.annotator, name)
            raise
    vector = cls._fresh_()._vector_()
    options = {name: value for name, value in cls._options_.items() if value}
    return {
        "name": cls.__name__,
        "line": cls.__firstlineno__,
        "options": {"id": cls._id_, "kind": cls._kind_, **options},
        "methods": list(_methods(cls)),
        "parameters": [slot.describe(entry) for slot, entry in zip(cls._slots_, vector)],
    }


def _describe(script):
    """Imports a script, and gives the extensions that it defines."""
    described = []
    for name, cls in list(vars(_scripts.load(script)).items()):
        if not isinstance(cls, type) or not issubclass(cls, Extension) or name.startswith("_"):
            continue
        if cls.__module__ != script or cls.__name__ != name:
            continue
        try:
            described.append(_describe_class(cls))
        except Exception as error:
            _scripts.blame(error, cls)
            raise
    return to_js(described)


def _instance_of(js, script, name):
    return getattr(sys.modules[script], name)._attach_(js)


def _call(js, script, name, method, *arguments):
    try:
        instance = _instance_of(js, script, name)
        try:
            return to_js(getattr(instance, method)(*map(to_py, arguments)))
        finally:
            instance._sync_()
    except Exception as error:
        _scripts.blame(error, getattr(sys.modules[script], name))
        raise


_JOBS = {
    "add": _scripts.add,
    "describe": _describe,
    "call": _call,
    "sync": sync,
    "close": free_callbacks,
}


def _serve(job, *arguments):
    try:
        return _JOBS[job](*arguments)
    # `sys.exit()` too: a script does not end the game.
    except BaseException as error:
        host.failed(*_scripts.explain(error))


def connect(functions):
    host.bind(functions)
    Bound._instance_of_ = staticmethod(_instance_of)
    # Every interpreter starts from one snapshot, which has one seed.
    random.seed()
    return _serve
