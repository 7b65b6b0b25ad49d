"""Imports scripts from their text, and says where in them an error arose."""

import importlib.machinery
import importlib.util
import io
import linecache
import re
import sys
import traceback

#: For each module name: the script's location, its text, and the reason if it has no text.
_scripts = {}


def _lines(text):
    """Splits lines as the compiler does. `splitlines` also breaks at form feeds and U+2028."""
    return io.StringIO(text, newline=None).readlines()


class _Importer:
    def find_spec(self, name, path=None, target=None):
        return importlib.machinery.ModuleSpec(name, self) if name in _scripts else None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        location, text, failure = _scripts[module.__name__]
        if failure:
            raise ImportError(f"{location} cannot be read: {failure}")
        module.__file__ = location
        linecache.cache[location] = (len(text), None, _lines(text), location)
        exec(compile(text, location, "exec", dont_inherit=True), vars(module))


sys.meta_path.append(_Importer())


def add(name, location, text, failure):
    _scripts[name] = location, text, failure


def load(name):
    spec = importlib.util.find_spec(name)
    if spec is None or not isinstance(spec.loader, _Importer):
        raise ImportError(f"Python has a module {name!r} of its own. Give this script another name")
    return __import__(name)


def blame(error, cls, field=None):
    """Locates an error at a class or a field, for when no line of a script raised it."""
    location, text, _ = _scripts.get(cls.__module__, (None, "", None))
    line = cls.__firstlineno__
    for number, code in enumerate(_lines(text)[line:] if field else (), line + 1):
        if re.match(rf"\s+{re.escape(field)}\s*:", code):
            line = number
            break
    if location and not hasattr(error, "_place"):
        error._place = location, line


def explain(error):
    """An error's location and line if known, its summary, and its traceback without our frames."""
    details = traceback.TracebackException.from_exception(error)
    locations = {location for location, _, _ in _scripts.values()}
    pending = [details]
    for each in pending:
        each.stack[:] = [frame for frame in each.stack if not frame.filename.startswith("<")]
        pending.extend(filter(None, (each.__cause__, each.__context__)))
    places = [(f.filename, f.lineno) for f in details.stack if f.filename in locations]
    summary = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, SyntaxError) and error.filename in locations:
        places.append((error.filename, error.lineno))
        summary = f"{type(error).__name__}: {error.msg}"
    location, line = places[-1] if places else getattr(error, "_place", (None, None))
    return location, line, summary, "".join(details.format()).rstrip() if places else ""
