"""Libraries that only some of the lab needs."""

import importlib
from types import ModuleType

from ruleglass.core.errors import refuse


def require(module: str, extra: str, option: str) -> ModuleType:
    """Import a module, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError:
        mend = f'Install it with: pip install "ruleglass[{extra}]"'
        raise refuse(option, f"this needs {module.partition('.')[0]}", mend) from None
