"""Two people may have the same frame or prep open. Neither overwrites the other unawares."""

from collections.abc import Mapping

from heartbreaker.rules.errors import Refusal

Seen = Mapping[str, str] | None


def require_seen(row: object, seen: Seen, **written: object) -> None:
    """`seen` holds what each changed field said when its editor began."""
    for name, before in (seen or {}).items():
        now = _words(getattr(row, name))
        if now not in (_words(before), _words(written[name])):
            detail = f"Someone else changed the {name} meanwhile, to “{now}”."
            raise Refusal("clash", f"{detail} Save again to replace that with yours.", field=name)


def _words(value: object) -> str:
    """Browsers differ over line endings."""
    return "" if value is None else " ".join(str(value).split())
