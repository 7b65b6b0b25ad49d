"""The engine's arrays, maps and sets, as Python collections that change the originals."""

from collections.abc import MutableMapping, MutableSequence, MutableSet

from ._host import host


class View:
    """`read` and `write` convert one item."""

    def __init__(self, js, read, write):
        self._js_, self._read, self._write = js, read, write

    def _each(self, array):
        return [self._read(host.read(array, index)) for index in range(len(array))]

    def __copy__(self):
        return self.copy()

    def __repr__(self):
        return repr(self.copy())


class ListView(View, MutableSequence):
    def _place(self, index):
        try:
            return range(len(self))[index]
        except IndexError:
            raise IndexError("list index out of range") from None

    def _rewrite(self, change):
        if host.hasEmptySlots(self._js_):
            raise ValueError("The list has empty slots, which reordering it or changing a slice would fill")
        items = self.copy()
        change(items)
        host.replace(self._js_, array_of(map(self._write, items)))

    def __len__(self):
        return host.read(self._js_, "length")

    def __iter__(self):
        return iter(self.copy())

    def __getitem__(self, index):
        if isinstance(index, slice):
            return self.copy()[index]
        return self._read(host.read(self._js_, self._place(index)))

    def __setitem__(self, index, value):
        if isinstance(index, slice):
            self._rewrite(lambda items: items.__setitem__(index, value))
        else:
            host.write(self._js_, self._place(index), self._write(value))

    def __delitem__(self, index):
        if isinstance(index, slice):
            self._rewrite(lambda items: items.__delitem__(index))
        else:
            self._js_.splice(self._place(index), 1)

    def insert(self, index, value):
        self._js_.splice(index, 0, self._write(value))

    def clear(self):
        host.write(self._js_, "length", 0)

    def reverse(self):
        self._rewrite(list.reverse)

    def sort(self, *, key=None, reverse=False):
        self._rewrite(lambda items: items.sort(key=key, reverse=reverse))

    def copy(self):
        return self._each(self._js_)

    def __add__(self, other):
        return self.copy() + list(other)

    def __radd__(self, other):
        return list(other) + self.copy()

    def __eq__(self, other):
        return isinstance(other, (list, ListView)) and self.copy() == list(other)


class _SizedView(View):
    """What a JavaScript `Map` and `Set` have in common."""

    def __len__(self):
        return host.read(self._js_, "size")

    def __iter__(self):
        return iter(self._each(host.keys(self._js_)))


class MapView(_SizedView, MutableMapping):
    def __getitem__(self, key):
        if not host.send(self._js_, "has", self._write(key)):
            raise KeyError(key)
        return self._read(host.send(self._js_, "get", self._write(key)))

    def __setitem__(self, key, value):
        host.send(self._js_, "set", self._write(key), self._write(value))

    def __delitem__(self, key):
        if not host.send(self._js_, "delete", self._write(key)):
            raise KeyError(key)

    def copy(self):
        return dict(self)


class SetView(_SizedView, MutableSet):
    _from_iterable = set

    def __contains__(self, item):
        return host.send(self._js_, "has", self._write(item))

    def add(self, item):
        host.send(self._js_, "add", self._write(item))

    def discard(self, item):
        host.send(self._js_, "delete", self._write(item))

    def copy(self):
        return set(self)


def array_of(items):
    """Builds an array item by item, since a call takes only so many arguments."""
    array = host.array()
    for item in items:
        array.push(item)
    return array
