"""What can be found in C# without a parser, by skipping its comments and strings."""

import re
from collections.abc import Iterator

COMMENT_OR_STRING = rb"""
    //[^\n]*+ | /\*(?:[^*]++|\*(?!/))*+(?:\*/)?
  | @\$?"(?:[^"]++|"")*+"?
  | "{5}.*?(?:"{5}|\Z) | "{4}.*?(?:"{4}|\Z) | "{3}.*?(?:"{3}|\Z)
  | "(?:[^"\\\n]++|\\[^\n])*+"? | '(?:[^'\\\n]|\\[^\n][^'\n]{0,8})' | ['/@]
"""
THREAD_HINT = re.compile(
    rb"Thread(?<!\wThread)(?:\s*\(|\??\s+\w+\s*=\s*new\s*\()|QueueUserWorkItem|Task\s*\.\s*Run|StartNew"
)
_UP_TO_BRACE = rb"""(?: [^"'/@{}]++ | %b )*+ ([{}]|\Z)""" % COMMENT_OR_STRING
_METHOD_HEAD = (
    rb"\n[ \t]*+(?:public|private|internal|protected|static)\s(?![\w ]*?(?:class|struct|record) )"
    rb"[^;=(){}]*+\((?:[^();]|\([^();]*+\))*+\)\s*+\Z"
)
_LONGEST_HEAD = 1000


def method_bodies(code: bytes) -> Iterator[tuple[int, int]]:
    """The blocks that look like the bodies of methods. Only a parser can confirm it."""
    head = re.compile(_METHOD_HEAD)
    depth = start = 0
    for match in re.finditer(_UP_TO_BRACE, code, re.VERBOSE | re.DOTALL):
        at = match.start(1)
        if depth:
            depth += 1 if match[1] == b"{" else -1
            if match[1] and not depth:
                yield start, at + 1
        elif match[1] == b"{" and head.search(code, max(match.start(), at - _LONGEST_HEAD), at):
            depth, start = 1, at
