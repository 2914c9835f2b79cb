"""The places where code hands work to another thread."""

from collections.abc import Iterator

from tree_sitter import Node

from skillcheck.model.patterns import pattern
from skillcheck.readers.csharp.lexing import THREAD_HINT
from skillcheck.readers.csharp.parsing import File, operands

# All of a call up to its arguments, such as `new Thread` or `Task.Factory.StartNew<int>`.
_STARTS_THREAD = pattern(
    r"(?:new\s+(?:[\w.]+\.)?Thread|(?:[\w.]+\.)?(?:ThreadPool\s*\.\s*\w*QueueUserWorkItem"
    r"|Task\s*\.\s*(?:Run|Factory\s*\.\s*StartNew)))\s*(?:<[^(]*>)?\s*$"
)


def work_for_threads(file: File, member: Node) -> Iterator[Node]:
    """The first argument of each call in the member that runs it on another thread."""
    for hint in THREAD_HINT.finditer(file.active, *member.byte_range):
        node = member.descendant_for_byte_range(hint.end() - 1, hint.end())
        call = _call_around(node, member)
        arguments = call and next((each for each in call.children if each.type == "argument_list"), None)
        if not call or not arguments or not operands(arguments):
            continue
        callee = file.active[call.start_byte : arguments.start_byte].decode()
        is_target_typed = b"=" in hint[0]
        is_continuation = hint[0] == b"ContinueWith" and _continues_on_the_pool(file, operands(arguments))
        if is_target_typed or is_continuation or _STARTS_THREAD.match(callee):
            yield operands(operands(arguments)[0])[-1]


def _call_around(node: Node | None, member: Node) -> Node | None:
    while node and node != member:
        if node.type == "comment" or "string" in node.type:
            return None
        if node.type.endswith(("invocation_expression", "object_creation_expression")):
            return node
        node = node.parent
    return None


def _continues_on_the_pool(file: File, arguments: list[Node]) -> bool:
    """UniTask's ContinueWith takes one argument and stays on its thread, so a lone one needs a Task."""
    options = " ".join(file.text(each) for each in arguments[1:])
    if options:
        return "TaskScheduler.Default" in options
    return b"System.Threading.Tasks" in file.data and b"UniTask" not in file.data
