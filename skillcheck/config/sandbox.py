"""Jinja's sandbox. As a program, it answers one request on each line, within limits of time and memory."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from jinja2 import FunctionLoader, StrictUndefined, Template, TemplateNotFound, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from skillcheck.config import builtin
from skillcheck.model import escaping, limits

_ENDINGS = ("", ".md.j2", ".j2")
_NEEDS_TOO_MUCH = f"it needs more than the limit of {limits.TEMPLATE_MEMORY // limits.MIB} MiB"
# Room for Python itself and the request, above which the system refuses memory at once.
_ADDRESS_SPACE = 768 * limits.MIB


def answer(request: Mapping[str, Any]) -> dict[str, str]:
    try:
        template = _template(request["name"], request["source"], (*request.get("own", {}).items(),))
        return {"text": _output(template.generate(request["values"]))}
    except TemplateNotFound as error:
        return {"missing": str(error.name)}
    except TemplateSyntaxError as error:
        return {"fault": f"line {error.lineno}: {error.message}"}
    except MemoryError:
        return {"fault": _NEEDS_TOO_MUCH}
    except Exception as error:  # a template can raise anything
        return {"fault": str(error) or type(error).__name__}


@lru_cache(maxsize=32)
def _template(name: str, source: str, own: tuple[tuple[str, str], ...]) -> Template:
    sources = builtin.templates() | dict(own)
    jinja = ImmutableSandboxedEnvironment(
        loader=FunctionLoader(
            lambda name: next((sources[name + each] for each in _ENDINGS if name + each in sources), None)
        ),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
    )
    del jinja.globals["lipsum"], jinja.filters["random"]
    jinja.filters.update(markdown=escaping.for_markdown, code=escaping.as_code)
    return jinja.from_string(source) if source else jinja.get_template(name)


def _output(pieces: Iterator[str]) -> str:
    output = []
    size = 0
    for piece in pieces:
        output.append(piece)
        size += len(piece)
        if size > limits.TEMPLATE_OUTPUT:
            raise OverflowError(f"it writes more than the limit of {limits.TEMPLATE_OUTPUT:,} characters")
    return "".join(output)


def _serve() -> None:
    import faulthandler
    import tracemalloc

    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # a lower limit is set already
            resource.setrlimit(resource.RLIMIT_AS, (_ADDRESS_SPACE, _ADDRESS_SPACE))
    for line in sys.stdin.buffer:
        request = json.loads(line)
        # Its watchdog needs no help from the interpreter, so it also ends one endless operation.
        faulthandler.dump_traceback_later(request["seconds"], exit=True)
        tracemalloc.start()
        reply = answer(request)
        if tracemalloc.get_traced_memory()[1] > limits.TEMPLATE_MEMORY:
            reply = {"fault": _NEEDS_TOO_MUCH}
        tracemalloc.stop()
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    _serve()
