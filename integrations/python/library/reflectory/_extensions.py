"""The five base classes, and the link between an instance and its engine object.

Scripts derive from these classes and have private names of their own, so ours are spelled `_name_`.
"""

import abc
import sys
import weakref

from ._fields import collect_fields, param
from ._host import host, mismatch
from ._native import Bound
from ._parameters import Parameter, Slot, names

#: Instances by the identity of their engine object. Those that a script holds keep their identity.
_instances = weakref.WeakValueDictionary()
#: Strong references to the instances that the world may call again.
_held = {}
_prune_at = 64


def _hold(instance):
    global _prune_at
    key = instance._js_.js_id
    _instances[key] = _held[key] = instance
    if len(_held) > _prune_at:
        for other in [other for other, each in _held.items() if host.hasLeft(each._js_)]:
            del _held[other]
        _prune_at = max(64, 2 * len(_held))


class _ExtensionClass(abc.ABCMeta):
    def __call__(cls):
        return cls._attach_(host.create(cls._id_ or cls.__name__), is_new=True)


def _check_class(cls):
    """Refuses what Python allows, and what would silently lose a class or half of one."""
    earlier = getattr(sys.modules.get(cls.__module__), cls.__qualname__, None)
    if isinstance(earlier, _ExtensionClass) and earlier.__module__ == cls.__module__:
        raise TypeError(f"{cls.__name__} is already defined, on line {earlier.__firstlineno__}")
    points = [base.__name__ for base in cls.__mro__ if vars(base).get("_kind_")]
    if len(points) > 1:
        raise TypeError(f"{cls.__name__} cannot be both {' and '.join(points)}. Make two classes")


class Extension(Bound, metaclass=_ExtensionClass):
    _kind_ = None
    _syncing_ = False

    def __init_subclass__(cls, *, id=None, label=None, was=(), retired=(), **rest):
        try:
            super().__init_subclass__(**rest)
        except TypeError as error:
            if not rest or "takes no keyword arguments" not in str(error):
                raise
            known = "id, label, was, retired"
            raise TypeError(f"There is no option {next(iter(rest))!r}. There are {known}") from None
        _check_class(cls)
        for name, text in ("id", id), ("label", label):
            if text is not None and not isinstance(text, str):
                raise mismatch(name, "text", text)
        cls._id_ = None if cls.__module__ == __name__ else id or cls.__name__
        cls._options_ = {
            "label": label,
            "was": names("was", was),
            "retired": names("retired", retired),
        }
        cls._slots_ = None
        cls._by_vector_ = cls.get_parameters is not Extension.get_parameters
        if cls._by_vector_ != (cls.set_parameters is not Extension.set_parameters):
            raise TypeError(f"{cls.__name__} needs both get_parameters and set_parameters")
        if cls._by_vector_ and getattr(cls, "_fields_", None):
            raise TypeError(f"{cls.__name__} inherits annotated fields, and has get_parameters too")
        cls._fields_ = {} if cls._by_vector_ else collect_fields(cls)
        for name, field in cls._fields_.items():
            setattr(cls, name, field)
        for name, value in vars(cls).items():
            if isinstance(value, param):
                why = (
                    "has get_parameters too"
                    if cls._by_vector_
                    else "needs a public name and an annotation"
                )
                raise TypeError(f"{cls.__name__}.{name} is a param, and {why}")

    def get_parameters(self):
        return [field.slot.entry_with(field.read(self)) for field in self._fields_.values()]

    def set_parameters(self, parameters):
        slots = {slot.key: slot for slot in self._slots_}
        values = {entry.key: slots[entry.key].value_of(entry) for entry in parameters}
        for key, value in values.items():
            host.write(self._js_, key, value)

    @classmethod
    def _fresh_(cls):
        """`__init__` runs on a scratch object, so that what it assigns are defaults and no more."""
        self = cls.__new__(cls)
        self._js_ = host.record()
        for field in cls._fields_.values():
            field.reset(self)
        self.__init__()
        if cls._slots_ is None and cls._by_vector_:
            cls._slots_ = [Slot(cls.__name__, entry) for entry in self._vector_()]
        elif cls._slots_ is None:
            cls._slots_ = [field.slot for field in cls._fields_.values()]
        return self

    @classmethod
    def _attach_(cls, js, is_new=False):
        self = _instances.get(js.js_id)
        if self is None:
            self = cls._fresh_()
            for key in cls._fields_ if is_new else ():
                host.write(js, key, host.read(self._js_, key))
            self._js_, self._synced_ = js, {}
            _instances[js.js_id] = self
            host.onInstance(js)
        _hold(self)
        self._sync_()
        return self

    def _to_js_(self):
        if _instances.get(self._js_.js_id) is not self:
            raise TypeError("An extension cannot be handed to the engine during its __init__")
        _hold(self)
        self._sync_()
        return self._js_

    def _vector_(self):
        vector = self.get_parameters()
        if not isinstance(vector, (list, tuple)) or not all(
            isinstance(x, Parameter) for x in vector
        ):
            raise mismatch(
                f"The engine, from {type(self).__name__}.get_parameters,",
                "a list of Parameter",
                vector,
            )
        if self._slots_ is not None and [x.key for x in vector] != [x.key for x in self._slots_]:
            raise TypeError(f"{type(self).__name__}.get_parameters must always give the same keys")
        return vector

    def _sync_(self):
        """Makes a hand-written vector and the engine agree. Where both changed, the engine wins."""
        if not self._by_vector_ or self._syncing_:
            return
        self._syncing_ = True
        try:
            js, synced = self._js_, self._synced_
            edited = not synced
            for slot, entry in zip(self._slots_, self._vector_()):
                if slot.key not in synced or not host.same(
                    host.read(js, slot.key), synced[slot.key]
                ):
                    edited = True
                elif not host.same(value := slot.value_of(entry), synced[slot.key]):
                    host.write(js, slot.key, value)
            if edited:
                entries = [s.entry_with(s.to_py(host.read(js, s.key))) for s in self._slots_]
                self.set_parameters(entries)
            self._synced_ = {s.key: host.copy(host.read(js, s.key)) for s in self._slots_}
        finally:
            self._syncing_ = False


def sync(js):
    instance = _instances.get(js.js_id)
    if instance is not None:
        instance._sync_()


def _nothing(self, *arguments):
    """A hook that the world does not call. It is here for `super()`."""


class _Lifecycle(Extension):
    on_attach = on_enable = on_start = on_update = on_disable = on_detach = _nothing


class TriggerAction(Extension):
    _kind_ = "trigger"
    run = _nothing

    def get_results(self):
        return []


class Actor(_Lifecycle):
    _kind_ = "actor"
    play = interaction = _nothing


class PlayerExtension(_Lifecycle):
    _kind_ = "playerExtension"
    process_input = interact = _nothing


class CameraExtension(Extension):
    _kind_ = "cameraRig"
    update_camera = _nothing


class RenderStage(Extension):
    _kind_ = "renderMethod"
    init_render = render_frame = cleanup_render = _nothing
