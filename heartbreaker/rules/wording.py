"""Numbers and lists as they read in a sentence."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    """Such as "1 box", "2 boxes" or "3 stones"."""
    ending = "es" if noun.endswith(("x", "s")) else "s"
    return f"{number} {noun}" if number == 1 else f"{number} {noun}{ending}"


def listed(names: Iterable[object]) -> str:
    """Such as "Tam", "Tam and Ketta" or "4, 1 and 6"."""
    words = [str(name) for name in names]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
