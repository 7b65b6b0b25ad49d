"""Reflectory's API for scripts. Times are in milliseconds."""

from ._stubs.extensions import *
from ._stubs.media import *
from ._stubs.parameters import *
from ._stubs.values import *
from ._stubs.world import *
