"""The engine's objects in snake_case, and conversion both ways.

Nothing but a callback crosses as a proxy of a Python object, so nothing else has to be freed.
"""

import enum
from collections.abc import Mapping, Set
from typing import NamedTuple

from pyodide.ffi import JsProxy, create_proxy, jsnull

from ._host import host, is_number, mismatch, whole_number
from ._values import BY_NAME, Value, as_value
from ._views import ListView, MapView, SetView, View, array_of

_classes = {}
_callbacks = {}


class Message(NamedTuple):
    key: str
    value: object


class Bound:
    """A wrapper of the engine object `_js_`, whose class has the id `_id_`."""

    __slots__ = ()
    _id_ = None
    #: Gives the instance for an object of a Python class. The bridge provides it.
    _instance_of_ = None

    def _to_js_(self):
        return self._js_


class _NativeClass(type):
    def __instancecheck__(cls, value):
        if cls._id_ is None:
            return type.__instancecheck__(cls, value)
        return isinstance(value, Bound) and host.isA(value._js_, cls._id_)

    def __call__(cls, *arguments):
        if cls._id_ is None:
            raise TypeError("Only the engine makes such objects")
        return to_py(host.create(cls._id_, *map(to_js, arguments)))


class Native(Bound, metaclass=_NativeClass):
    __slots__ = ("_js_",)

    def _key(self, name):
        key = None if name.startswith("__") else host.keyOf(self._js_, name)
        if key is None:
            raise AttributeError(f"{self!r} has no attribute {name!r}")
        return key

    def __getattr__(self, name):
        key = self._key(name)
        return to_py(host.read(self._js_, key), self._js_, key)

    def __setattr__(self, name, value):
        key = self._key(name)
        place = f"{type(self).__name__}.{name}"
        if value is None:
            if not host.unset(self._js_, key):
                raise TypeError(f"{place} cannot be None")
        else:
            wanted = host.typeOf(self._js_, key)
            host.write(self._js_, key, _checked(place, wanted, value) if wanted else to_js(value))

    def __getitem__(self, key):
        if not host.owns(self._js_, key):
            raise KeyError(key)
        return to_py(host.read(self._js_, key), self._js_)

    def __setitem__(self, key, value):
        host.put(self._js_, key, _stored(value))

    def __contains__(self, key):
        return host.owns(self._js_, key)

    def __iter__(self):
        return iter(to_py(host.keys(self._js_)))

    def __eq__(self, other):
        return isinstance(other, Bound) and self._js_ == other._js_

    def __hash__(self):
        return self._js_.js_id

    def __repr__(self):
        return f"<{host.nameOf(self._js_)}>"


def native(id):
    """The TypeScript class with this id."""
    if id not in _classes:
        _classes[id] = _NativeClass(id.rpartition(":")[2], (Native,), {"_id_": id, "__slots__": ()})
    return _classes[id]


def entity_of(component):
    if not isinstance(component, Bound):
        raise mismatch("entity_of", "a component", component)
    return to_py(host.entityOf(component._js_))


def media_of(origin):
    if not isinstance(origin, Native):
        raise mismatch("media_of", "a world or an entity", origin)
    return to_py(host.mediaOf(origin._js_))


def _stored(value):
    """`None` is `null` in a field. As an argument it is `undefined`, so that a default applies."""
    return jsnull if value is None else to_js(value)


def _checked(place, wanted, value):
    """No compiler has seen a script's assignment, and a wrong type would spoil the next save."""
    if wanted in BY_NAME:
        return to_js(as_value(place, BY_NAME[wanted], value))
    plain = value.value if isinstance(value, enum.Enum) else value
    if wanted in ("bigint", "a whole number"):
        return whole_number(place, plain, wanted == "bigint")
    if wanted == "a number":
        fits = is_number(plain)
    else:
        fits = isinstance(plain, str if wanted == "text" else bool)
    if not fits:
        raise mismatch(place, wanted, value)
    # Pyodide would hand a large int over as a bigint.
    return float(plain) if is_number(plain) else plain


#: Where the options go, for the functions that have optional arguments before them.
_OPTIONS_AT = {
    "setModelAnimation": 3,
    "setModelAnimationWithBlend": 4,
    "playSound": 4,
    "attachSoundToObjectAndPlay": 3,
}


def _function(js, owner, key=None):
    def call(*arguments, **options):
        given = [to_js(argument) for argument in arguments]
        if options:
            given += [None] * (_OPTIONS_AT.get(key, 0) - len(given))
            given.append(to_js({host.camelCase(name): value for name, value in options.items()}))
        result = to_py(host.call(js, owner, *given))
        return result.copy() if isinstance(result, ListView) else result

    return call


def to_py(js, owner=None, key=None):
    if not isinstance(js, JsProxy):
        return None if js is jsnull else js
    kind, _, name = host.kindOf(js).partition(" ")
    if kind == "value":
        return BY_NAME[name]._view(js)
    if kind == "python":
        return Bound._instance_of_(js, *name.rsplit(" ", 1))
    if kind == "function":
        return _function(js, owner, key)
    if kind == "class":
        return native(name)
    if kind == "-0":
        return -0.0
    if kind != "object":
        return {"list": ListView, "map": MapView, "set": SetView}[kind](js, to_py, _stored)
    wrapper = object.__new__(native(name) if name else Native)
    object.__setattr__(wrapper, "_js_", js)
    return wrapper


def _callback(function):
    if function not in _callbacks:
        _callbacks[function] = create_proxy(lambda *given: to_js(function(*map(to_py, given))))
    return _callbacks[function]


def free_callbacks():
    while _callbacks:
        _callbacks.popitem()[1].destroy()


def to_js(value):
    if isinstance(value, enum.Enum):
        return to_js(value.value)
    if value is None or value is jsnull or isinstance(value, (bool, float, str, JsProxy)):
        return value
    if isinstance(value, int):
        return int(value)
    if isinstance(value, (Value, Bound)):
        return value._to_js_()
    if isinstance(value, View):
        return value._js_
    if isinstance(value, type) and issubclass(value, Bound):
        return host.classOf(value._id_ or value.__name__)
    if isinstance(value, Message):
        value = value._asdict()
    if isinstance(value, Mapping):
        js = host.record()
        for key, item in value.items():
            host.put(js, str(key), _stored(item))
        return js
    if isinstance(value, (list, tuple)):
        return array_of(map(_stored, value))
    if isinstance(value, Set):
        return host.setOf(array_of(map(_stored, value)))
    if callable(value):
        return _callback(value)
    raise TypeError(f"A value of the type {type(value).__name__} cannot be handed to the engine")
