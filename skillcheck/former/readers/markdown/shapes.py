"""The fields of a documented object such as `{success, results: [{name, path?}]}`."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(r"""//[^\n]*|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\([^()]*\)|\.\.\.\w*|[\w$]+|\S""")
_KEY = re.compile(r"""["']?([A-Za-z_]\w*)["']?""", re.ASCII)
_MAX_DEPTH = 16


def fields(text: str) -> Iterator[tuple[tuple[str, ...], int]]:
    """The path to each field, and its offset."""
    tokens = [token for token in _TOKEN.finditer(text) if not token[0].startswith("//")]
    # For each open bracket: itself, and the key being read inside it.
    stack: list[list[str]] = []
    for index, token in enumerate(tokens):
        if token[0] in "{[":
            stack.append([token[0], ""])
        elif token[0] in "}]":
            stack = stack[:-1]
        elif stack and stack[-1][0] == "{" and tokens[index - 1][0] in "{,":
            following = tokens[index + 1][0] if index + 1 < len(tokens) else "}"
            key = _KEY.fullmatch(token[0]) if following[0] in ",}:?=[{(/" else None
            stack[-1][1] = key[1] if key else ""
            path = tuple(name for bracket, name in stack if bracket == "{")
            if key and all(path):
                yield path, token.start()
        if len(stack) > _MAX_DEPTH:
            return
