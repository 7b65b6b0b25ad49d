from collections.abc import Iterable, Iterator
from typing import Self

class _Numbers:
    def __iter__(self) -> Iterator[float]: ...
    def copy(self) -> Self:
        """One that was read from the engine is a view of the engine's own. A copy is not."""

class _Vector(_Numbers):
    def __add__(self, other: Self) -> Self: ...
    def __sub__(self, other: Self) -> Self: ...
    def __mul__(self, factor: float) -> Self: ...
    def __rmul__(self, factor: float) -> Self: ...
    def __truediv__(self, divisor: float) -> Self: ...
    def __neg__(self) -> Self: ...
    def length(self) -> float: ...

class Vec2(_Vector):
    x: float
    y: float
    def __init__(self, x: float = 0, y: float = 0) -> None: ...

class Vec3(_Vector):
    x: float
    y: float
    z: float
    def __init__(self, x: float = 0, y: float = 0, z: float = 0) -> None: ...

class Vec4(_Vector):
    x: float
    y: float
    z: float
    w: float
    def __init__(self, x: float = 0, y: float = 0, z: float = 0, w: float = 0) -> None: ...

class Quat(_Numbers):
    x: float
    y: float
    z: float
    w: float
    def __init__(self, x: float = 0, y: float = 0, z: float = 0, w: float = 1) -> None: ...

class Color(_Numbers):
    r: float
    g: float
    b: float
    a: float
    def __init__(self, r: float = 1, g: float = 1, b: float = 1, a: float = 1) -> None: ...

class Transform:
    position: Vec3
    rotation: Quat
    scale: Vec3
    def __init__(self, position: Vec3 = ..., rotation: Quat = ..., scale: Vec3 = ...) -> None: ...
    def copy(self) -> Self: ...

class Mat4(_Numbers):
    """Sixteen numbers, or four columns. It is indexed by `[column, row]`."""

    def __init__(self, values: Iterable[float] | Iterable[Iterable[float]] = ...) -> None: ...
    def __getitem__(self, place: tuple[int, int]) -> float: ...
    def __setitem__(self, place: tuple[int, int], value: float) -> None: ...
