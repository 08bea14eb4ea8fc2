"""The process: command line, config, Discord client and the referee."""

import sys

from rules import _old_names

_old_names.add_old_names(sys.modules[__name__])
