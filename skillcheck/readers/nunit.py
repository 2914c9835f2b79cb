"""NUnit 3 results, streamed: memory does not grow with the output and stack traces in the file."""

from collections.abc import Iterator
from typing import BinaryIO
from xml.parsers import expat

from skillcheck.model.data import Data
from skillcheck.model.errors import Unreadable

_CHUNK = 1 << 20
_REASON_LENGTH = 300


class Case(Data, frozen=True):
    full_name: str
    result: str
    reason: str


def read(file: BinaryIO) -> Iterator[Case]:
    handler = _Handler()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = handler.start
    parser.EndElementHandler = handler.end
    parser.CharacterDataHandler = handler.text
    parser.StartDoctypeDeclHandler = _refuse_doctype
    try:
        while chunk := file.read(_CHUNK):
            parser.Parse(chunk)
            yield from handler.cases
            handler.cases.clear()
        parser.Parse(b"", True)
        yield from handler.cases
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        cut_off = handler.open and cause.startswith(("no element", "unclosed", "partial"))
        raise Unreadable("it is truncated" if cut_off else f"it is not XML: {cause}", error.lineno) from None
    except (LookupError, ValueError) as error:
        raise Unreadable(f"its declared encoding cannot be read: {error}") from None


def _refuse_doctype(*_: object) -> None:
    raise Unreadable("it has a DOCTYPE, which NUnit 3 results never have")


class _Handler:
    def __init__(self) -> None:
        self.cases: list[Case] = []
        self.open: list[str] = []
        # The attributes of each open suite and case, and the reason found in it so far.
        self.tests: list[dict[str, str]] = [{}]

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if not self.open and name != "test-run":
            raise Unreadable(f"it is not NUnit 3: its root is <{name}>, not <test-run>")
        self.open.append(name)
        if name in ("test-case", "test-suite"):
            self.tests.append(attributes)
        elif name == "property" and attributes.get("name") == "_SKIPREASON":
            self.tests[-1]["skip reason"] = attributes.get("value", "")

    def text(self, text: str) -> None:
        if self.open[-1] == "message" and self.open[-2] in ("reason", "failure"):
            test, kind = self.tests[-1], self.open[-2]
            test[kind] = (test.get(kind, "") + text).lstrip()[:_REASON_LENGTH]

    def end(self, name: str) -> None:
        self.open.pop()
        if name == "test-case":
            case = self.tests[-1]
            self.cases.append(Case(case.get("fullname", ""), case.get("result", ""), self._reason()))
        if name in ("test-case", "test-suite"):
            self.tests.pop()

    def _reason(self) -> str:
        for test in reversed(self.tests):
            if reason := test.get("reason") or test.get("skip reason") or test.get("failure"):
                return " ".join(reason.split())
        return ""
