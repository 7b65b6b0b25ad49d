"""What a game's Python scripts import. `__init__.pyi` describes it for editors."""

from ._extensions import Actor, CameraExtension, PlayerExtension, RenderStage, TriggerAction
from ._fields import Asset, param
from ._native import Message, Native as _Native, entity_of, media_of, native
from ._parameters import Parameter, RequestType, ValueType
from ._values import Color, Mat4, Quat, Transform, Vec2, Vec3, Vec4

ActionSlot = native("reflectory:ActionSlot")
CameraRig = native("reflectory:CameraRig")
CameraView = native("reflectory:CameraView")
CustomAnimation = native("reflectory:CustomAnimation")
Entity = native("reflectory:Entity")
GuiText = native("reflectory:GuiText")
Light = native("reflectory:Light")
Model = native("reflectory:Model")
ModelAnimation = native("reflectory:ModelAnimation")
Pipeline = native("reflectory:Pipeline")
Prefab = native("reflectory:Prefab")
Projection = native("reflectory:Projection")
Scene = native("reflectory:Scene")
Sound = native("reflectory:Sound")
Sprite = native("reflectory:Sprite")
TriggerRef = native("reflectory:TriggerRef")
TriggerVolume = native("reflectory:TriggerVolume")

# Only the engine makes these. They are here for scripts' annotations.
ActionContext = ActorInformation = Content = Game = Input = Media = PlayerSighting = World = _Native
