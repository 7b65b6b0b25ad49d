from typing import TypedDict, Unpack

from .values import Vec3
from .world import Entity, Model, World

class _Animation(TypedDict, total=False):
    speed: float
    offset: float

class _Sound(TypedDict, total=False):
    volume: float
    reference_distance: float
    max_distance: float

def media_of(origin: World | Entity) -> Media: ...

class Media:
    def set_model_animation(
        self,
        model: Model | Entity,
        name: str,
        looped: bool = True,
        /,
        **options: Unpack[_Animation],
    ) -> bool: ...
    def set_model_animation_with_blend(
        self,
        model: Model | Entity,
        name: str,
        looped: bool = True,
        blend_time: float = 100,
        /,
        **options: Unpack[_Animation],
    ) -> bool: ...
    def set_model_animation_speed(self, model: Model | Entity, speed: float, /) -> bool: ...
    def get_model_animation_name(self, model: Model | Entity, /) -> str: ...
    def get_model_animation_finished(self, model: Model | Entity, /) -> bool: ...
    def play_sound(
        self,
        asset: str,
        position: Vec3,
        position_relative: bool = False,
        looped: bool = False,
        /,
        **options: Unpack[_Sound],
    ) -> int: ...
    def attach_sound_to_object_and_play(
        self, object: object, asset: str, looped: bool = False, /, **options: Unpack[_Sound]
    ) -> int: ...
    def detach_sound_from_object(self, object: object, /) -> bool: ...
    def stop_sound(self, id: int, /) -> bool: ...
    def set_sound_volume(self, id: int, volume: float, /) -> bool: ...
    def is_sound_playing(self, id: int, /) -> bool: ...
