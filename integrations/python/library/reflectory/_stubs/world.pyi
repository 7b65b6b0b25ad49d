from collections.abc import MutableMapping, MutableSequence, Sequence, Set
from typing import Any, Literal, NamedTuple, TypeVar

from .values import Color, Quat, Transform, Vec2, Vec3

_Part = TypeVar("_Part")

def native(id: str) -> Any:
    """The TypeScript class with this id, to make, to find, or to annotate a reference with."""

def entity_of(component: object) -> Entity | None: ...

class Message(NamedTuple):
    key: str
    value: Any

class Entity:
    name: str
    tag: str
    active: bool
    transform: Transform
    position: Vec3
    rotation: Quat
    scale: Vec3
    components: Sequence[Any]
    children: Sequence[Entity]
    parent: Entity | None
    alive: bool
    world: World
    def __init__(self, name: str = "", /) -> None: ...
    def get(self, type: type[_Part], /) -> _Part | None: ...
    def add(self, component: _Part, /) -> _Part: ...
    def remove(self, component: object, /) -> bool: ...
    def add_child(self, child: Entity, /) -> Entity: ...
    def find(self, name: str, /) -> Entity | None: ...
    def world_transform(self) -> Transform: ...

class World:
    game: Game
    name: str
    scene: Scene
    time: float
    camera: CameraView
    pipeline: Pipeline | None
    entities: Sequence[Entity]
    player: Entity | None
    def find(self, name: str, /) -> Entity | None: ...
    def tagged(self, tag: str, /) -> list[Entity]: ...
    def all(self, type: type[_Part], /) -> list[_Part]: ...
    def add(self, entity: Entity, /) -> Entity: ...
    def spawn(
        self,
        prefab: Prefab | str,
        /,
        *,
        parent: Entity | None = ...,
        position: Vec3 = ...,
        rotation: Quat = ...,
    ) -> Entity: ...
    def destroy(self, entity: Entity, /) -> None: ...
    def schedule(self, delay: float, target: object, method: str = "", /) -> int: ...
    def cancel(self, id: int, /) -> bool: ...
    def run(
        self,
        actions: Sequence[ActionSlot],
        entity: Entity | None = None,
        visitor: Entity | None = None,
        /,
    ) -> bool: ...
    def enable(self, slot: ActionSlot, /) -> None: ...
    def get_results(self, trigger: TriggerRef, /) -> list[Message]: ...
    def interact(self, entity: Entity, messages: Sequence[Message] = (), /) -> bool: ...
    def animate(
        self,
        target: object,
        animation: CustomAnimation,
        /,
        *,
        looped: bool = ...,
        speed: float = ...,
    ) -> None: ...
    def animation_of(self, target: object, /) -> CustomAnimation | None: ...
    def stop_animation(self, target: object, /) -> bool: ...

class Game:
    content: Content
    world: World | None
    variables: MutableMapping[str, bool | float | str]
    def load(self, scene: str | None = None, /) -> World: ...
    def unload(self) -> None: ...
    def save(self) -> Sequence[int]: ...
    def save_as_json(self) -> str: ...
    def restore(self, save: Sequence[int] | str, /) -> World: ...

class Content:
    scenes: Sequence[str]
    assets: Sequence[Any]
    def get(self, document: str, type: type | None = None, /) -> Any: ...
    def all(self, type: type[_Part], /) -> list[_Part]: ...
    def asset(self, id_or_name: str, /) -> Any: ...

class ActionContext:
    world: World
    entity: Entity | None
    visitor: Entity | None

class PlayerSighting:
    entity: Entity
    distance: float
    direction: Vec3
    side: Literal["front", "back", "left", "right"]
    visible: bool

class ActorInformation:
    time: float
    elapsed: float
    player: PlayerSighting | None

class Input:
    held: Set[str]
    pressed: Set[str]

class Projection:
    type: Literal["perspective", "orthographic"]
    field_of_view: float
    half_height: float
    near: float
    far: float

class CameraView:
    position: Vec3
    direction: Vec3
    up: Vec3
    projection: Projection

class CameraRig:
    projection: Projection
    extension: Any

class ActionSlot:
    enabled: bool
    action: Any
    def __init__(self, action: object = None, enabled: bool = True, /) -> None: ...

class TriggerVolume:
    shape: Literal["box", "sphere"]
    size: Vec3
    radius: float
    tag: str
    first_enter: MutableSequence[ActionSlot]
    enter: MutableSequence[ActionSlot]
    exit: MutableSequence[ActionSlot]

class TriggerRef:
    volume: TriggerVolume | None
    event: Literal["firstEnter", "enter", "exit"]
    def __init__(
        self,
        volume: TriggerVolume | None = None,
        event: Literal["firstEnter", "enter", "exit"] = "enter",
        /,
    ) -> None: ...

class CustomAnimation:
    name: str
    keys: Sequence[Any]
    smooth: bool
    duration: float
    def sample(self, time: float, /) -> Transform: ...

class Scene:
    camera: CameraRig | None
    pipeline: Pipeline | None
    background: Color
    on_load: MutableSequence[ActionSlot]
    entities: Sequence[Entity]

class Prefab:
    root: Entity

class Pipeline:
    stages: MutableSequence[Any]

class ModelAnimation:
    name: str
    looped: bool
    speed: float
    time: float

class Model:
    asset: str
    material: Any
    animation: ModelAnimation | None
    visible: bool
    cast_shadow: bool

class Sprite:
    asset: str
    size: Vec2
    color: Color
    visible: bool

class Light:
    type: Literal["point", "spot", "directional", "ambient"]
    color: Color
    intensity: float
    range: float
    angle: float
    cast_shadow: bool

class Sound:
    asset: str
    playing: bool
    looped: bool
    volume: float
    positional: bool
    reference_distance: float
    max_distance: float

class GuiText:
    text: str
    position: Vec2
    align: Literal["left", "center", "right"]
    font: str
    size: float
    color: Color
    visible: bool
