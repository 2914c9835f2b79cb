"""A check is a generator from a Project to Findings. This is the list of them."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from skillcheck.former.findings import Finding, Place, Rule
from skillcheck.former.project import Project
from skillcheck.former.readers.markdown.model import Word

Function = Callable[[Project], Iterator[Finding]]
# Checks run in this order, which is the one in which workers deliver. The last two are skipped while the
# list of skills may be incomplete, so that one fault gives one finding.
Needs = Literal["files", "code", "inventory", "claims"]


class Check(NamedTuple):
    function: Function
    rules: tuple[Rule, ...]
    needs: Needs


CHECKS: list[Check] = []


def check(*rules: Rule, needs: Needs = "inventory") -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        CHECKS.append(Check(function, rules, needs))
        return function

    return register


def place_of(path: str, word: Word) -> Place:
    return Place(path, word.line, word.column, len(word.text))
