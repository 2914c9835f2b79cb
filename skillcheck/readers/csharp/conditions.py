"""`#if` conditions: parsing them, and finding symbols that make them true."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from skillcheck.model import limits
from skillcheck.model.errors import Unreadable

Symbols = dict[str, bool]


class Condition(NamedTuple):
    operator: str  # "!", "&&", "||", "==", or a symbol when there are no operands
    operands: tuple["Condition", ...] = ()


def negated(condition: Condition) -> Condition:
    return condition.operands[0] if condition.operator == "!" else Condition("!", (condition,))


def all_of(conditions: Sequence[Condition]) -> Condition:
    return conditions[0] if len(conditions) == 1 else Condition("&&", tuple(conditions))


ALWAYS = all_of(())


@lru_cache(maxsize=4096)
def parse(text: str) -> Condition:
    """Raises ValueError for text that is no condition."""
    tokens = re.findall(r"\w+|&&|\|\||[=!]=|\S", text)[::-1]
    if not tokens:
        return ALWAYS
    condition = _chain(tokens, "||")
    if tokens:
        raise ValueError(text)
    return condition


def _chain(tokens: list[str], operator: str) -> Condition:
    operands: list[Condition] = []
    while not operands or _take(tokens, operator):
        operands.append(_chain(tokens, "&&") if operator == "||" else _equality(tokens))
    return operands[0] if len(operands) == 1 else Condition(operator, tuple(operands))


def _equality(tokens: list[str]) -> Condition:
    left = _unary(tokens)
    while tokens and tokens[-1] in ("==", "!="):
        differs = tokens.pop() == "!="
        left = Condition("==", (left, _unary(tokens)))
        left = negated(left) if differs else left
    return left


def _unary(tokens: list[str]) -> Condition:
    if _take(tokens, "!"):
        return negated(_unary(tokens))
    if _take(tokens, "("):
        inner = _chain(tokens, "||")
        if _take(tokens, ")"):
            return inner
    elif tokens and tokens[-1].isidentifier():
        return Condition(tokens.pop())
    raise ValueError(tokens)


def _take(tokens: list[str], token: str) -> bool:
    return bool(tokens) and tokens[-1] == token and bool(tokens.pop())


def written(condition: Condition) -> str:
    operator, operands = condition
    if not operands:
        return "" if condition == ALWAYS else operator
    parts = [f"({written(each)})" if len(each.operands) > 1 else written(each) for each in operands]
    return f"!{parts[0]}" if operator == "!" else f" {operator} ".join(parts)


def holds(condition: Condition, symbols: Symbols) -> bool:
    operator, operands = condition
    if operator == "&&":
        return all(holds(each, symbols) for each in operands)
    if operator == "||":
        return any(holds(each, symbols) for each in operands)
    if operator == "==":
        return holds(operands[0], symbols) == holds(operands[1], symbols)
    if operator == "!":
        return not holds(operands[0], symbols)
    return operator == "true" or symbols.get(operator, False)


def satisfy(condition: Condition, given: Symbols) -> Symbols | None:
    """The given symbols and whichever more it takes to make the condition true, if any do."""
    attempts = [({"true": True, "false": False, **given}, [(condition, True)])]
    for _ in range(limits.CONDITION_STEPS):
        if not attempts:
            return None
        symbols, goals = attempts[-1]
        if not goals:
            return symbols
        goal, wanted = goals.pop()
        if goal.operands or goal == ALWAYS:
            ways = list(_ways(goal, wanted))
            if len(ways) == 1:
                goals += ways[0]
            else:
                attempts[-1:] = [(dict(symbols), goals + way) for way in reversed(ways)]
        elif symbols.setdefault(goal.operator, wanted) != wanted:
            attempts.pop()
    raise Unreadable(
        f"an #if condition takes more than the limit of {limits.CONDITION_STEPS:,} steps to solve"
    )


def _ways(goal: Condition, wanted: bool) -> Iterator[list[tuple[Condition, bool]]]:
    operator, operands = goal
    if operator == "!":
        yield [(operands[0], not wanted)]
    elif operator == "==":
        yield from ([(operands[0], left), (operands[1], left == wanted)] for left in (True, False))
    elif (operator == "&&") == wanted:
        yield [(each, wanted) for each in operands]
    else:
        yield from ([(each, wanted)] for each in operands)


def implies(premise: str, conclusion: str) -> bool:
    return satisfy(all_of([parse(premise), negated(parse(conclusion))]), {}) is None
