"""Jinja, in a sandbox that is bounded in steps, memory and output."""

import sys
import tracemalloc
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from types import FrameType
from typing import Any

from jinja2 import FunctionLoader, StrictUndefined, TemplateNotFound, TemplateSyntaxError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from skillcheck.former import escaping, limits
from skillcheck.former.errors import Refusal, Unreadable
from skillcheck.former.repo import Repo, builtin
from skillcheck.former.text import decode, nearest

SUFFIX = ".md.j2"


class _OverLimit(Exception):
    pass


class _Sandbox(ImmutableSandboxedEnvironment):
    """One operation can take long or allocate much only when it is handed a large number."""

    intercepted_binops = frozenset(("*", "**"))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        sizes = [len(each) if isinstance(each, str | list | tuple) else abs(each) for each in (left, right)]
        is_repetition = any(isinstance(each, str | list | tuple) for each in (left, right))
        if operator == "**" and (sizes[1] > 64 or sizes[0] > 2**64):
            raise _OverLimit("a power is too large")
        if sizes[0] * sizes[1] > (limits.TEMPLATE_OUTPUT if is_repetition else 2**4096):
            raise _OverLimit("a product is too large")
        return super().call_binop(context, operator, left, right)

    def call(self, context: Context, function: Any, /, *arguments: Any, **named: Any) -> Any:
        _refuse_large(*arguments, *named.values())
        return super().call(context, function, *arguments, **named)


def _refuse_large(*arguments: object) -> None:
    if any(isinstance(each, int) and each > limits.TEMPLATE_OUTPUT for each in arguments):
        raise _OverLimit("an argument is too large")


def _bounded(padding: Callable[..., object]) -> Callable[..., object]:
    def bounded(value: object, *arguments: object, **named: object) -> object:
        _refuse_large(*arguments, *named.values())
        return padding(value, *arguments, **named)

    return bounded


class Templates:
    """A repository's own template wins over the built-in one of the same name."""

    def __init__(self, repo: Repo | None = None, folder: str = "") -> None:
        self._repo = repo
        self._folder = folder.strip("/")
        self._jinja = _Sandbox(
            loader=FunctionLoader(self._source),
            undefined=StrictUndefined,
            keep_trailing_newline=True,
            optimized=False,
        )
        filters = self._jinja.filters
        del self._jinja.globals["lipsum"], filters["random"]
        filters.update({name: _bounded(filters[name]) for name in ("center", "indent", "batch")})
        filters.update(markdown=escaping.for_markdown, code=escaping.as_code)

    def _source(self, name: str) -> str | None:
        name = name.removesuffix(SUFFIX) + SUFFIX
        path = f"{self._folder}/{name}"
        if self._repo and not self._repo.is_export:
            self._repo.resolve(path)
            if self._repo.has_file(path):
                return decode(self._repo.read(path))
        return _built_in().get(name)

    def render(self, name: str, values: Mapping[str, object]) -> str:
        with self._named_faults(f"template `{name}`"):
            return _output(self._jinja.get_template(name).generate(values))

    def render_text(self, source: str, values: Mapping[str, object]) -> str:
        with self._named_faults(f"`{source}`"):
            return _output(self._jinja.from_string(source).generate(values))

    @contextmanager
    def _named_faults(self, what: str) -> Iterator[None]:
        try:
            yield
        except TemplateNotFound as error:
            close = nearest(str(error.name), (name.removesuffix(SUFFIX) for name in _built_in()), cutoff=0)
            cure = f"write {self._folder}/{error.name}{SUFFIX}, or use a built-in one such as `{close}`"
            raise Refusal(f"there is no template `{error.name}`; {cure}") from None
        except TemplateSyntaxError as error:
            raise Refusal(f"{what}, line {error.lineno}: {error.message}") from None
        except Unreadable as error:
            raise Refusal(f"{what} cannot be read: {error.reason}") from None
        except Exception as error:  # a template can raise anything
            raise Refusal(f"{what} failed: {error or type(error).__name__}") from None


_built_in = cache(builtin.templates)


def _output(pieces: Iterator[str]) -> str:
    output, size, steps = [], 0, 0

    def step(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal steps
        steps += 1
        if steps > limits.TEMPLATE_STEPS:
            raise _OverLimit(f"it runs for more than the limit of {limits.TEMPLATE_STEPS:,} steps")
        if tracemalloc.get_traced_memory()[0] > limits.TEMPLATE_MEMORY:
            raise _OverLimit(f"it needs more than the limit of {limits.TEMPLATE_MEMORY // limits.MIB} MiB")
        return step

    tracer = sys.gettrace()
    tracemalloc.start()
    sys.settrace(step)
    try:
        for piece in pieces:
            output.append(piece)
            if (size := size + len(piece)) > limits.TEMPLATE_OUTPUT:
                raise _OverLimit(f"it writes more than the limit of {limits.TEMPLATE_OUTPUT:,} characters")
    finally:
        sys.settrace(tracer)
        tracemalloc.stop()
    return "".join(output)
