"""Discord commands, components, messages and pictures."""

import sys

from rules import _old_names

_old_names.add_old_names(sys.modules[__name__])
