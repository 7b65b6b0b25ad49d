"""Vectors and matrices.

A value read from the engine is a view of the engine's own, so `entity.position.x += 1` moves
the entity. A value that a script makes holds its own parts. Assignment copies either kind.
"""

import math

from ._host import host, is_number, mismatch, number


class Value:
    __slots__ = ("_js_", "_own")
    __hash__ = None

    @classmethod
    def _view(cls, js):
        self = cls.__new__(cls)
        self._js_ = js
        return self

    def _read(self, key):
        return self._own[key] if self._js_ is None else number(host.read(self._js_, key))

    def _write(self, key, value):
        if not is_number(value):
            raise mismatch(f"A part of a {type(self).__name__}", "a number", value)
        if self._js_ is None:
            self._own[key] = float(value)
        else:
            host.write(self._js_, key, float(value))

    def _start(self, keys, values):
        self._js_, self._own = None, {}
        for key, value in zip(keys, values):
            self._write(key, value)

    def _to_js_(self):
        return host.value(type(self).__name__, *self)

    def copy(self):
        return type(self)(*self)

    def __copy__(self):
        return self.copy()

    def __deepcopy__(self, _):
        return self.copy()

    def __eq__(self, other):
        return type(other) is type(self) and tuple(self) == tuple(other)

    def __repr__(self):
        return f"{type(self).__name__}({', '.join(map(repr, self))})"


class _Numbers(Value):
    __slots__ = ()

    def __init_subclass__(cls, parts=""):
        cls._parts = parts or getattr(cls, "_parts", "")
        for key in parts:
            read = lambda self, key=key: self._read(key)
            write = lambda self, value, key=key: self._write(key, value)
            setattr(cls, key, property(read, write))

    def __iter__(self):
        return map(self._read, self._parts)


class _Vector(_Numbers):
    __slots__ = ()

    def __add__(self, other):
        if type(other) is not type(self):
            return NotImplemented
        return type(self)(*(a + b for a, b in zip(self, other)))

    def __sub__(self, other):
        return self + -other if type(other) is type(self) else NotImplemented

    def __mul__(self, factor):
        return type(self)(*(a * factor for a in self)) if is_number(factor) else NotImplemented

    __rmul__ = __mul__

    def __truediv__(self, divisor):
        return type(self)(*(a / divisor for a in self)) if is_number(divisor) else NotImplemented

    def __neg__(self):
        return self * -1

    def length(self):
        return math.hypot(*self)


class Vec2(_Vector, parts="xy"):
    __slots__ = ()

    def __init__(self, x=0.0, y=0.0):
        self._start(self._parts, (x, y))


class Vec3(_Vector, parts="xyz"):
    __slots__ = ()

    def __init__(self, x=0.0, y=0.0, z=0.0):
        self._start(self._parts, (x, y, z))


class Vec4(_Vector, parts="xyzw"):
    __slots__ = ()

    def __init__(self, x=0.0, y=0.0, z=0.0, w=0.0):
        self._start(self._parts, (x, y, z, w))


class Quat(_Numbers, parts="xyzw"):
    __slots__ = ()

    def __init__(self, x=0.0, y=0.0, z=0.0, w=1.0):
        self._start(self._parts, (x, y, z, w))


class Color(_Numbers, parts="rgba"):
    __slots__ = ()

    def __init__(self, r=1.0, g=1.0, b=1.0, a=1.0):
        self._start(self._parts, (r, g, b, a))


def _part(key, kind):
    def read(self):
        return self._own[key] if self._js_ is None else kind._view(host.read(self._js_, key))

    def write(self, value):
        value = as_value(f"Transform.{key}", kind, value)
        if self._js_ is None:
            self._own[key] = value.copy()
        else:
            host.write(self._js_, key, value._to_js_())

    return property(read, write)


class Transform(Value):
    __slots__ = ()
    position = _part("position", Vec3)
    rotation = _part("rotation", Quat)
    scale = _part("scale", Vec3)

    def __init__(self, position=Vec3(), rotation=Quat(), scale=Vec3(1, 1, 1)):
        self._js_, self._own = None, {}
        self.position, self.rotation, self.scale = position, rotation, scale

    def __iter__(self):
        return iter((self.position, self.rotation, self.scale))

    def _to_js_(self):
        return host.value("Transform", *(part._to_js_() for part in self))


class Mat4(Value):
    """Sixteen numbers, column by column. Unlike a `Transform` it holds any matrix exactly."""

    __slots__ = ()

    def __init__(self, values=(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)):
        flat = list(values)
        if len(flat) == 4 and not any(map(is_number, flat)):
            columns = [list(column) for column in flat]
            flat = sum(columns, []) if all(len(column) == 4 for column in columns) else []
        if len(flat) != 16:
            raise mismatch("Mat4", "16 numbers or 4 columns of 4", values)
        self._start(range(16), flat)

    @staticmethod
    def _index(place):
        if not (isinstance(place, tuple) and len(place) == 2 and set(place) <= {0, 1, 2, 3}):
            raise IndexError(f"A Mat4 is indexed by [column, row], from 0 to 3, not by {place!r}")
        return place[0] * 4 + place[1]

    def __getitem__(self, place):
        return self._read(self._index(place))

    def __setitem__(self, place, value):
        self._write(self._index(place), value)

    def __iter__(self):
        return map(self._read, range(16))

    def __repr__(self):
        return f"Mat4({list(self)})"

    def copy(self):
        return Mat4(self)

    def _to_js_(self):
        return host.array(*self)


def as_value(place, kind, value):
    """What is assigned where a `kind` belongs, which may be a list or a tuple of its numbers."""
    if isinstance(value, (list, tuple)):
        if kind is Mat4:
            return Mat4(value)
        if issubclass(kind, _Numbers) and len(value) == len(kind._parts):
            return kind(*value)
    if not isinstance(value, kind):
        raise mismatch(place, f"a {kind.__name__}", value)
    return value


BY_NAME = {kind.__name__: kind for kind in (Vec2, Vec3, Vec4, Quat, Color, Transform)}
