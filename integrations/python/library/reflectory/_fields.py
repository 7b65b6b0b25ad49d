"""Annotated fields. A field keeps no value: it reads and writes the engine's object."""

import annotationlib
import enum
import functools
import sys
import types
import typing

from ._host import host, mismatch
from ._native import Bound
from ._parameters import REFERRED, Parameter, RequestType, Slot, ValueType, checked_hints
from ._values import Color, Mat4, Quat, Transform, Vec2, Vec3, Vec4

MISSING = object()

_TYPES = {
    bool: (RequestType.SWITCH, ValueType.BOOLEAN),
    str: (RequestType.FREE_TEXT, ValueType.STRING),
    float: (RequestType.FREE_NUMBER, ValueType.DOUBLE),
    int: (RequestType.FREE_NUMBER, ValueType.LONG),
    list[int]: (RequestType.LIST, ValueType.LONG_ARRAY),
    list[float]: (RequestType.LIST, ValueType.FLOAT_ARRAY),
    Vec2: (RequestType.VECTOR, ValueType.VEC2),
    Vec3: (RequestType.COORDINATE, ValueType.VEC4),
    Vec4: (RequestType.COORDINATE, ValueType.VEC4),
    Quat: (RequestType.ROTATION, ValueType.VEC4),
    Color: (RequestType.COLOR, ValueType.VEC4),
    Transform: (RequestType.TRANSFORM, ValueType.MAT4),
    Mat4: (RequestType.TRANSFORM, ValueType.MAT4),
}
_REQUESTS = {id: request for request, id in REFERRED.items()}


class Asset(str):
    """Only an annotation. The field holds an asset's id."""


class param:
    def __init__(self, default=MISSING, *, label=None, **hints):
        if label is not None and not isinstance(label, str):
            raise mismatch("label", "text", label)
        self.default, self.label, self.hints = default, label, checked_hints(hints)


def _classify(place, members):
    """The request type, value type and hints of a union's members, of which most have one."""
    first = members[0]
    if all(isinstance(each, type) and issubclass(each, Bound) and each._id_ for each in members):
        requests = {_REQUESTS.get(each._id_, RequestType.REFERENCE) for each in members}
        request = requests.pop() if len(requests) == 1 else RequestType.REFERENCE
        return request, ValueType.REFERENCE, {"types": [each._id_ for each in members]}
    if len(members) == 1:
        if typing.get_origin(first) is list:
            first = list[typing.get_args(first)]
        if first in _TYPES:
            return *_TYPES[first], {}
        if first is Asset:
            return RequestType.ASSET, ValueType.STRING, {"asset_type": "*"}
        if isinstance(first, enum.EnumType):
            options = [member.name for member in first]
            return RequestType.MULTI_SELECT, ValueType.STRING, {"options": options}
        options = list(typing.get_args(first))
        if typing.get_origin(first) is typing.Literal and all(type(x) is str for x in options):
            return RequestType.MULTI_SELECT, ValueType.STRING, {"options": options}
    written = " | ".join(map(annotationlib.type_repr, members))
    raise TypeError(
        f"{place} cannot be saved as {written}. A parameter is a bool, "
        "str, int, float, list[int], list[float], a vector, a matrix, a choice, an Asset or a "
        "reference. Start the name with an underscore if it is no parameter"
    )


class Field:
    def __init__(self, owner, annotator, name, declared):
        self.owner, self.annotator, self.name, self.declared = owner, annotator, name, declared
        self.enum = None

    def _annotation(self):
        """Evaluates this annotation alone and late: it may name a class defined further down."""
        format = annotationlib.Format.FORWARDREF
        written = annotationlib.get_annotations(self.annotator, format=format)[self.name]
        holder = types.SimpleNamespace(__annotations__={"it": written})
        scope = vars(sys.modules[self.annotator.__module__])
        return typing.get_type_hints(holder, scope)["it"]

    @functools.cached_property
    def slot(self):
        annotation, declared = self._annotation(), self.declared
        is_union = typing.get_origin(annotation) is typing.Union
        members = typing.get_args(annotation) if is_union else (annotation,)
        present = [each for each in members if each is not types.NoneType] or [None]
        request, value_type, hints = _classify(f"{self.owner.__name__}.{self.name}", present)
        nullable = len(present) < len(members)
        self.enum = present[0] if isinstance(present[0], enum.EnumType) else None
        if nullable:
            hints["nullable"] = True
        # A reference that cannot be None has to be given, whatever its default.
        is_set = nullable or declared.default is not MISSING and value_type != ValueType.REFERENCE
        sample = present[0]() if present[0] in (Vec3, Vec4, Transform) else None
        label = declared.label or host.inWords(self.name)
        hints.update(declared.hints)
        entry = Parameter(request, label, value_type, sample, is_set, key=self.name, **hints)
        return Slot(self.owner.__name__, entry)

    def reset(self, instance):
        default = self.declared.default
        self.__set__(instance, None if default is MISSING else default)

    def read(self, instance):
        """The value as a parameter vector has it, where a choice is its text."""
        return self.slot.to_py(host.read(instance._js_, self.name))

    def __get__(self, instance, owner=None):
        if instance is None:
            return self
        value = self.read(instance)
        return self.enum[value] if self.enum and value is not None else value

    def __set__(self, instance, value):
        slot = self.slot
        if self.enum and isinstance(value, self.enum):
            value = value.name
        host.write(instance._js_, self.name, slot.to_js(value))


def collect_fields(cls):
    """The fields of a new class by name, inherited ones first."""
    annotators = {}
    for base in reversed(cls.__mro__):
        written = annotationlib.get_annotations(base, format=annotationlib.Format.STRING)
        for name, text in written.items():
            if not name.startswith("_") and "ClassVar" not in text:
                annotators[name] = base
    fields = {}
    for name, annotator in annotators.items():
        declared = param()
        for base in reversed(cls.__mro__):
            given = vars(base).get(name, MISSING)
            if isinstance(given, (Field, param)):
                declared = getattr(given, "declared", given)
            elif given is not MISSING:
                # A subclass that only gives a new default keeps the options.
                declared = param(given, label=declared.label, **declared.hints)
        fields[name] = Field(cls, annotator, name, declared)
    return fields
