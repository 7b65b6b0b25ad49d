"""Access to JavaScript, through the functions of `host.ts`."""


class _Host:
    """Empty until the interpreter has a world, so that this module can be in a snapshot."""

    def bind(self, functions):
        for name in functions.object_keys():
            setattr(self, name, getattr(functions, name))


host = _Host()


def number(value):
    """A float from JavaScript, whose whole numbers arrive as ints and whose -0 as a token."""
    return float(value) if isinstance(value, (int, float)) else -0.0


def is_number(value):
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def whole_number(place, value, is_bigint, remedy=""):
    """`value` as an `Int` or a `bigint` field takes it. `remedy` is for one that is too large."""
    if not is_number(value) or isinstance(value, float) and not value.is_integer():
        raise mismatch(place, "a whole number", value)
    if is_bigint:
        return host.bigint(str(int(value)))
    if abs(value) >= 2**53:
        raise mismatch(place, f"a whole number within ±2**53{remedy}", value)
    return int(value)


def mismatch(place, wanted, value):
    found = repr(value)
    found = found if len(found) <= 60 else found[:57] + "..."
    return TypeError(f"{place} takes {wanted}, not {found}")
