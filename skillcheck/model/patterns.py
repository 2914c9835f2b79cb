"""Regular expressions that are compiled on first use, since most runs use few of them.

A group that repeats possessively is written `(?>...)*+`. Before Python 3.11.5, and so on Debian 12,
`(?:...)*+` keeps what its last, failed try had matched.
"""

import re
from collections.abc import Callable
from typing import Any, AnyStr, cast


class _Deferred:
    def __init__(self, compile: Callable[[], re.Pattern[Any]]) -> None:
        self._compile = compile

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._compile(), name)
        setattr(self, name, found)
        return found


def pattern(source: AnyStr | Callable[[], AnyStr], flags: int = 0) -> re.Pattern[AnyStr]:
    """A source that is dear to build can be given as a function."""
    return cast(
        "re.Pattern[AnyStr]", _Deferred(lambda: re.compile(source() if callable(source) else source, flags))
    )
