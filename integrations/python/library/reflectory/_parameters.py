"""The parameter vector: its entries, and how each value type converts to and from JavaScript."""

import enum
import re

from pyodide.ffi import jsnull

from ._host import host, is_number, mismatch, number, whole_number
from ._native import Bound, to_js, to_py
from ._values import BY_NAME, Color, Mat4, Quat, Transform, Value, Vec2, Vec3, Vec4, as_value
from ._views import ListView, array_of

# Limon's members come first, with Limon's numbers.
RequestType = enum.IntEnum(
    "RequestType",
    "MODEL ANIMATION SWITCH FREE_TEXT TRIGGER GUI_TEXT FREE_NUMBER COORDINATE TRANSFORM "
    "MULTI_SELECT LIGHT SOUND CAMERA_RIG ASSET COLOR ROTATION VECTOR LIST REFERENCE",
    start=0,
)
ValueType = enum.IntEnum(
    "ValueType",
    "STRING DOUBLE LONG LONG_ARRAY FLOAT_ARRAY BOOLEAN VEC4 MAT4 VEC2 REFERENCE",
    start=0,
)

#: The class that each request type refers to.
REFERRED = {
    RequestType.MODEL: "reflectory:Model",
    RequestType.ANIMATION: "reflectory:CustomAnimation",
    RequestType.TRIGGER: "reflectory:TriggerRef",
    RequestType.GUI_TEXT: "reflectory:GuiText",
    RequestType.LIGHT: "reflectory:Light",
    RequestType.SOUND: "reflectory:Sound",
    RequestType.CAMERA_RIG: "reflectory:CameraRig",
}

_HINTS = {
    **dict.fromkeys(["group", "unit", "widget", "tooltip", "asset_type"], "text"),
    **dict.fromkeys(["min", "max", "soft_min", "soft_max", "step"], "a number"),
    **dict.fromkeys(["hidden", "read_only", "constant", "nullable", "bigint"], "True or False"),
    **dict.fromkeys(["was", "options", "types"], "a list of names"),
}


def names(place, value):
    """One name or several, as a list."""
    listed = list(value) if isinstance(value, (list, tuple)) else [value]
    if not all(isinstance(name, str) for name in listed):
        raise mismatch(place, "a name or a list of names", value)
    return listed


def checked_hints(hints):
    for name, value in hints.items():
        if name not in _HINTS:
            raise TypeError(f"There is no option {name!r}. There are {', '.join(_HINTS)}")
        wanted = _HINTS[name]
        fits = {
            "text": isinstance(value, str),
            "a number": is_number(value),
            "True or False": isinstance(value, bool),
        }
        if wanted not in fits:
            hints[name] = names(name, value)
        elif not fits[wanted]:
            raise mismatch(name, wanted, value)
    limits = [name for name in ("min", "soft_min", "soft_max", "max") if name in hints]
    for low, high in zip(limits, limits[1:]):
        if hints[low] > hints[high]:
            raise ValueError(f"{low}={hints[low]} is above {high}={hints[high]}")
    return hints


class Parameter:
    def __init__(
        self, request_type, description, value_type, value=None, is_set=True, *, key=None, **hints
    ):
        for name, text in ("description", description), ("key", "" if key is None else key):
            if not isinstance(text, str):
                raise mismatch(name, "text", text)
        self.request_type = RequestType(request_type)
        self.description = description
        self.value_type = ValueType(value_type)
        self.value = value
        self.is_set = bool(is_set)
        self.key = key or "_".join(re.findall(r"\w+", description.lower()))
        self.hints = checked_hints(hints)

    def __repr__(self):
        return f"<Parameter {self.key}={self.value!r}{'' if self.is_set else ', unset'}>"


def _value_class(entry):
    """Which of the classes that share a value type an entry has."""
    if isinstance(entry.value, Value):
        return type(entry.value)
    if entry.value_type != ValueType.VEC4:
        return Mat4 if entry.value_type == ValueType.MAT4 else Vec2
    by_request = {RequestType.COLOR: Color, RequestType.ROTATION: Quat}
    three = isinstance(entry.value, (list, tuple)) and len(entry.value) == 3
    return by_request.get(entry.request_type, Vec3 if three else Vec4)


class Slot:
    """One parameter of a class, as the entry of a fresh instance describes it."""

    _CLASSES = {"VEC2": (Vec2,), "VEC4": (Vec3, Vec4, Quat, Color), "MAT4": (Transform, Mat4)}

    def __init__(self, owner, entry):
        self.entry, self.key, self.hints = entry, entry.key, dict(entry.hints)
        self.place = f"{owner}.{entry.key}"
        self.required = not entry.is_set
        referred = REFERRED.get(entry.request_type)
        # Where Limon has an object's number, a script has the object.
        self.type = "REFERENCE" if referred else entry.value_type.name
        self.is_trigger = entry.request_type == RequestType.TRIGGER
        if referred:
            self.hints.setdefault("types", [referred])
        if self.type == "REFERENCE" and not self.required and not self.is_trigger:
            self.hints["nullable"] = True
        self.kind = _value_class(entry) if self.type in self._CLASSES else None
        if self.kind and self.kind not in self._CLASSES[self.type]:
            raise mismatch(self.place, f"a {self.type}", entry.value)
        if self.kind and self.kind.__name__ in BY_NAME:
            self.hints["types"] = [f"reflectory:{self.kind.__name__}"]
        if entry.request_type == RequestType.MULTI_SELECT and not self.hints.get("options"):
            raise TypeError(f"{self.place} is a MULTI_SELECT, and needs its options")

    def blank(self):
        """What stands in for a value that is not set."""
        if self.is_trigger:
            return to_py(host.create("reflectory:TriggerRef"))
        text = self.hints.get("options", [""])[0]
        plain = {"STRING": text, "DOUBLE": 0.0, "LONG": 0, "BOOLEAN": False, "REFERENCE": None}
        return self.kind() if self.kind else plain.get(self.type, [])

    def _double(self, value):
        if not is_number(value):
            raise mismatch(self.place, "a number", value)
        return float(value)

    def _long(self, value):
        if self.type != "LONG":
            return whole_number(self.place, value, False)
        return whole_number(self.place, value, self.hints.get("bigint"), " unless it has bigint=True")

    def _reference(self, value):
        types = self.hints.get("types", [])
        if not isinstance(value, Bound) or not host.isA(value._js_, *types):
            wanted = " or ".join(id.rpartition(":")[2] for id in types) or "marked object"
            raise mismatch(self.place, f"a {wanted}", value)
        if self.is_trigger:
            return host.create(types[0], to_js(value.volume), value.event)
        return value._to_js_()

    def to_js(self, value):
        """Checks and copies a value. Limits are for editors, and are not applied to a script."""
        if value is None and self.is_trigger:
            value = self.blank()
        if value is None and (self.required or self.hints.get("nullable")):
            return None if self.required else jsnull
        if self.kind:
            return as_value(self.place, self.kind, value)._to_js_()
        if self.type.endswith("_ARRAY"):
            if not isinstance(value, (list, tuple, ListView)):
                raise mismatch(self.place, "a list", value)
            return array_of(map(self._long if self.type == "LONG_ARRAY" else self._double, value))
        convert = {"DOUBLE": self._double, "LONG": self._long, "REFERENCE": self._reference}
        if self.type in convert:
            return convert[self.type](value)
        options = self.hints.get("options")
        if options and value not in options:
            raise mismatch(self.place, " or ".join(map(repr, options)), value)
        if not isinstance(value, str if self.type == "STRING" else bool):
            raise mismatch(self.place, "text" if self.type == "STRING" else "True or False", value)
        return value

    def to_py(self, js):
        """Converts an engine value. A value with parts becomes a view of the original."""
        if js is None or js is jsnull:
            return None
        if self.kind:
            return self.kind._view(js)
        if self.type == "LONG_ARRAY":
            return ListView(js, lambda item: int(number(item)), self._long)
        if self.type == "FLOAT_ARRAY":
            return ListView(js, number, self._double)
        if self.type == "LONG":
            return int(to_py(js))
        return number(js) if self.type == "DOUBLE" else to_py(js)

    def entry_with(self, value):
        """A new entry that holds a copy of `value`, which is as `to_py` gives it."""
        model = self.entry
        is_set = value is not None and not (self.is_trigger and value.volume is None)
        is_set = is_set or value is None and bool(self.hints.get("nullable"))
        if self.is_trigger:
            value = to_py(self.to_js(value))
        elif isinstance(value, (Value, ListView)):
            value = value.copy()
        elif not is_set:
            value = self.blank()
        types = model.request_type, model.description, model.value_type
        return Parameter(*types, value, is_set, key=self.key, **model.hints)

    def value_of(self, entry):
        """The engine's value for an entry that a script gave."""
        if self.is_trigger:
            has_value = entry.is_set or isinstance(entry.value, Bound)
            return self.to_js(entry.value if has_value else None)
        return self.to_js(entry.value) if entry.is_set else None

    def describe(self, entry):
        """The entry of a fresh instance, as the engine has it."""
        value = self.value_of(entry)
        described = {
            "key": self.key,
            "description": entry.description,
            "requestType": entry.request_type.name,
            "valueType": self.type,
            "isSet": entry.is_set or self.is_trigger,
            **{host.camelCase(name): hint for name, hint in self.hints.items()},
        }
        js = to_js(described)
        host.put(js, "value", self.to_js(self.blank()) if value is None else value)
        return js
