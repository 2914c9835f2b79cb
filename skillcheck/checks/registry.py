"""A check is a generator of findings. The types of its parameters say what it reads."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from skillcheck.model.data import Data
from skillcheck.model.findings import Compared, Finding, Rule

Results = Iterator[Finding | Compared]
F = TypeVar("F", bound=Callable[..., Results])


class Check(Data, frozen=True):
    function: Callable[..., Results]
    rules: frozenset[str]
    inputs: tuple[Any, ...]


CHECKS: dict[str, Check] = {}


def check(*rules: Rule) -> Callable[[F], F]:
    def register(function: F) -> F:
        inputs = tuple(kind for name, kind in function.__annotations__.items() if name != "return")
        name = f"{function.__module__.removeprefix('skillcheck.checks.')}.{function.__name__}"
        CHECKS[name] = Check(function, frozenset(rule.id for rule in rules), inputs)
        return function

    return register
