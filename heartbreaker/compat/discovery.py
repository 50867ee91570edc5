"""Routes and commands register as they are imported, so a new module needs no list to join."""

from importlib import import_module
from pkgutil import walk_packages


def import_all(*packages: str) -> None:
    for package in packages:
        for module in walk_packages(import_module(package).__path__, f"{package}."):
            import_module(module.name)
