"""Released names that have moved or retired. Nothing in the product imports them from here.

`table.py` lists them. An old module path gives the very module that replaced it, and an old name
within a module is found when it is first asked for.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from heartbreaker.compat.table import MODULES, NAMES


class _Moved(Loader):
    def exec_module(self, module: ModuleType) -> None:
        """An import gives whatever it finds under the name once this returns."""
        sys.modules[module.__name__] = import_module(MODULES[module.__name__])


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        def old_name(name: str) -> Any:
            if name not in NAMES[module.__name__]:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return resolve_name(NAMES[module.__name__][name])

        vars(module)["__getattr__"] = old_name
        super().exec_module(module)


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, _Moved())
        if name in NAMES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
            return spec
        return None


sys.meta_path.insert(0, _Finder())
