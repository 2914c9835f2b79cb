"""Every pattern means the same on each supported Python."""

import pkgutil
import re
from importlib import import_module
from re import _constants, _parser

import skillcheck
from skillcheck.model import patterns
from skillcheck.readers import anchor_syntax

ONE_CHARACTER = (_constants.LITERAL, _constants.NOT_LITERAL, _constants.IN, _constants.ANY)


def every_pattern():
    modules = [each.name for each in pkgutil.walk_packages(skillcheck.__path__, "skillcheck.")]
    for name in (each for each in modules if not each.endswith("__main__")):
        for value in vars(import_module(name)).values():
            for each in value.values() if isinstance(value, dict) else [value]:
                if isinstance(each, re.Pattern | patterns._Deferred):
                    yield each
    yield re.compile(anchor_syntax.read(b"", ("{{ skills }} skills, all told",))[0].pattern)


def has_a_fragile_repeat(node):
    if not isinstance(node, tuple | list | _parser.SubPattern):
        return False
    parts = list(node)
    if parts and parts[0] is _constants.POSSESSIVE_REPEAT:
        body = parts[1][2]
        if len(body) > 1 or body[0][0] not in (*ONE_CHARACTER, _constants.ATOMIC_GROUP):
            return True
    return any(map(has_a_fragile_repeat, parts))


def test_a_group_that_repeats_possessively_is_atomic():
    assert has_a_fragile_repeat(_parser.parse("x|(a(?:bc)*+)"))
    found = list(every_pattern())
    assert len(found) > 100
    assert [
        each.pattern for each in found if has_a_fragile_repeat(_parser.parse(each.pattern, each.flags))
    ] == []
