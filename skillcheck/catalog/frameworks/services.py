"""The types that a program registers for dependency injection."""

import re

from skillcheck.analysis import Analysis, value
from skillcheck.analysis.roles import shipped_code
from skillcheck.catalog.code import plain_type
from skillcheck.model.patterns import pattern

# `AddSingleton<Lamp>(`, `AddScoped(typeof(Lamp)`, `AddSingleton(_ => new Lamp(` or `AddSingleton(lamp)`
_REGISTRATION = pattern(
    r"Add(?:Singleton|Scoped|Transient|HttpClient|DbContext|DbContextPool)\s*"
    r"(?:<\s*(?P<type>[\w.]+)"
    r"|\(\s*(?:\(?\w*\)?\s*=>\s*)?(?:(?:new\s+|typeof\s*\(\s*)(?P<made>[\w.]+)|(?P<variable>\w+)\s*\)))"
)


@value
def registered_services(analysis: Analysis) -> list[str]:
    names = set()
    for _, data in analysis.files.readable(shipped_code(analysis.files)):
        text = data.decode(errors="replace") if b"ervice" in data else ""
        for match in _REGISTRATION.finditer(text):
            names.add(plain_type(match["type"] or match["made"] or _type_of(match["variable"], text)))
    return sorted(names)


def _type_of(variable: str, text: str) -> str:
    """From `Lamp lamp`, `lamp = new Lamp` or `lamp = await Lamp.Create`."""
    declared = re.search(
        rf"\b([A-Z]\w*)\??\s+{variable}\b|\b{variable}\s*=\s*(?:new\s+|await\s+)?([A-Z]\w*)", text
    )
    return declared[1] or declared[2] if declared else ""
