from collections.abc import Sequence
from enum import IntEnum
from typing import Any, TypeAlias, TypedDict, Unpack

Asset: TypeAlias = str

class RequestType(IntEnum):
    MODEL = 0
    ANIMATION = 1
    SWITCH = 2
    FREE_TEXT = 3
    TRIGGER = 4
    GUI_TEXT = 5
    FREE_NUMBER = 6
    COORDINATE = 7
    TRANSFORM = 8
    MULTI_SELECT = 9
    LIGHT = 10
    SOUND = 11
    CAMERA_RIG = 12
    ASSET = 13
    COLOR = 14
    ROTATION = 15
    VECTOR = 16
    LIST = 17
    REFERENCE = 18

class ValueType(IntEnum):
    STRING = 0
    DOUBLE = 1
    LONG = 2
    LONG_ARRAY = 3
    FLOAT_ARRAY = 4
    BOOLEAN = 5
    VEC4 = 6
    MAT4 = 7
    VEC2 = 8
    REFERENCE = 9

class _Hints(TypedDict, total=False):
    group: str
    unit: str
    widget: str
    tooltip: str
    asset_type: str
    min: float
    max: float
    soft_min: float
    soft_max: float
    step: float
    hidden: bool
    read_only: bool
    constant: bool
    nullable: bool
    bigint: bool
    was: str | Sequence[str]
    options: Sequence[str]
    types: str | Sequence[str]

class Parameter:
    """An entry of a vector. Without a key, it is saved under its description in snake_case."""

    request_type: RequestType
    description: str
    value_type: ValueType
    value: Any
    is_set: bool
    key: str
    hints: _Hints
    def __init__(
        self,
        request_type: RequestType | int,
        description: str,
        value_type: ValueType | int,
        value: Any = None,
        is_set: bool = True,
        *,
        key: str | None = None,
        **hints: Unpack[_Hints],
    ) -> None: ...

def param(default: Any = ..., *, label: str | None = None, **hints: Unpack[_Hints]) -> Any:
    """An annotated field's default and options. Without a default, the field is required."""
