"""Chooses the settings of one reading: where names, descriptions and parameters come from."""

from collections import Counter
from collections.abc import Iterable
from typing import get_args

from msgspec.structs import replace

from skillcheck.analysis import Analysis
from skillcheck.catalog.code import Code, Part, plain_type
from skillcheck.catalog.declarations import Declaration, argument, own_parts
from skillcheck.catalog.frameworks.home_made import HomeMade
from skillcheck.config.schema import Source
from skillcheck.model.names import Case, style_of, words_of
from skillcheck.model.patterns import pattern
from skillcheck.model.tools import Parameter
from skillcheck.survey.witness import witness

_NAME = pattern(r"[A-Za-z_][\w.:/-]*")
_NAMING_WORDS = ("name", "id")
_NOT_THE_NAME = frozenset(("display", "category", "group", "class", "type", "icon", "menu", "server"))
_CATEGORY_KEYS = ("Category", "Group", "category", "group")
_CASES: tuple[Case, ...] = get_args(Case)
# Hyphens would only echo the options of a command line.
_OF_PARAMETERS: tuple[Case, ...] = ("keep", "snake", "camel")
_HANDLERS = ("execute", "handle", "run", "invoke")


class Trial:
    def __init__(self, analysis: Analysis, code: Code, declarations: list[Declaration]) -> None:
        self._analysis = analysis
        self._code = code
        self._declarations = declarations
        self._witness = witness(analysis)

    def names(self, source: Source) -> set[str]:
        framework = HomeMade(self._analysis, self._code, source)
        return {framework.name(each).string for each in self._declarations} - {""}

    def _keys(self) -> list[str]:
        """Every argument, attribute and member that could hold a text."""
        keys: dict[str, None] = {}
        for each in self._declarations:
            if each.attribute and not each.is_provided:
                keys |= dict.fromkeys(each.attribute.arguments)
            keys |= dict.fromkeys(
                beside.name for beside in each.member.attributes if beside != each.attribute
            )
            for part in self._code.lineage(own_parts(self._code, each))[0]:
                keys |= dict.fromkeys([*part.type.values, *map(str, range(len(part.type.base_arguments)))])
        return list(keys)

    def _texts(self, key: str) -> list[str]:
        own = [replace(each, attribute=None) if each.is_provided else each for each in self._declarations]
        values = [argument(self._code, each, [key]) for each in own]
        return [each.string for each in values if each and each.string]

    def with_names(self, source: Source) -> Source:
        keys = self._naming_keys()
        source = replace(source, name=tuple(keys))
        framework = HomeMade(self._analysis, self._code, source)
        if all(framework.name(each).kind != "null" for each in self._declarations):
            return source
        spelt_out = self.names(source)
        options = [
            replace(
                source,
                name=(*keys, "member"),
                member_case=None if case == "keep" else case,
                member_suffix=suffix,
            )
            for suffix in ("", *self._common_ending())
            for case in _likeliest_first(spelt_out)
        ]
        return max(options, key=lambda each: self._witness.agreement(self.names(each)))

    def _naming_keys(self) -> list[str]:
        """The best, and the other spellings of `name`, which a named argument or a property may have."""
        texts = {key: self._texts(key) for key in self._keys() if _may_hold_the_name(key)}
        names = {key: set(filter(_NAME.fullmatch, listed)) for key, listed in texts.items()}
        telling = [key for key in names if 2 * len(names[key]) > len(texts[key])]
        if not telling:
            return []
        best = max(telling, key=lambda key: (self._witness.agreement(names[key]), len(names[key])))
        others = [key for key in telling if key != best and key.lower() in ("0", "name", best.lower())]
        return [
            best,
            *(key for key in others if len(texts[best]) + len(texts[key]) <= len(self._declarations)),
        ]

    def _common_ending(self) -> list[str]:
        """`Tool` of `FillTool` and `BoilTool`."""
        endings = Counter(words_of(each.member.name)[-1].title() for each in self._declarations)
        ending, count = endings.most_common(1)[0]
        return [ending] if 2 * count > len(self._declarations) else []

    def with_texts(self, source: Source) -> Source:
        keys = [key for key in self._keys() if key not in (source.name or ())]
        describing = [key for key in keys if key.isdigit() or "description" in key.lower()]
        sentences = {key: sum(" " in text for text in self._texts(key)) for key in describing}
        best = max(sentences, key=sentences.__getitem__, default=None)
        if best and sentences[best] and best not in HomeMade.description_keys:
            source = replace(source, description=(best, *HomeMade.description_keys))
        return replace(source, category=next((key for key in _CATEGORY_KEYS if key in keys), ""))

    def with_parameters(self, source: Source) -> Source:
        """Each setting is taken if it makes the docs agree better."""
        source = max(self._schemas(source), key=self._parameter_score)
        attributes = sorted({mark for marks in self._parameter_attributes(source) for mark in marks})
        source = self._best(source, (replace(source, parameter_name=(each,)) for each in attributes))
        source = self._best(source, (replace(source, parameter_case=case) for case in _OF_PARAMETERS))
        return replace(source, injected=tuple(each for each in attributes if self._hides(each)))

    def _schemas(self, source: Source) -> list[Source]:
        types = [part for each in self._declarations for part in own_parts(self._code, each)]
        return self._schemas_of_classes(source, types) if types else self._schemas_of_methods(source)

    def _schemas_of_methods(self, source: Source) -> list[Source]:
        """Most of them may take one object that holds the arguments."""
        opened = replace(source, schema=("parameter",))
        changed = [a != b for a, b in zip(self._parameters(source), self._parameters(opened), strict=True)]
        return [source, opened] if 2 * sum(changed) > len(changed) else [source]

    def _schemas_of_classes(self, source: Source, types: list[Part]) -> list[Source]:
        owners = {part.type.name for part in types}
        # A JSON schema is what the agent is given, whatever the code then reads.
        for name, count in Counter(name for part in types for name in part.type.schemas).most_common(1):
            if 2 * count > len(owners):
                return [replace(source, schema=(name,))]
        places = self._nested_types_and_handlers({part.path for part in types}, owners)
        common = sorted(name for name, count in places.items() if 2 * count > len(owners))
        return [source, *(replace(source, schema=(each,)) for each in ("type-argument", *common))]

    def _nested_types_and_handlers(self, paths: set[str], owners: set[str]) -> Counter[str]:
        """How many of the classes have one of each name."""
        places: Counter[str] = Counter()
        for path in paths:
            found = self._code.source(path)
            places.update(each.head.name for each in found.types if each.name.rpartition(".")[0] in owners)
            handlers = {
                (each.owner, each.name) for each in found.members if words_of(each.name)[0] in _HANDLERS
            }
            places.update(name for owner, name in handlers if owner in owners)
        return places

    def _parameters(self, source: Source) -> list[tuple[Parameter, ...] | None]:
        framework = HomeMade(self._analysis, self._code, source)
        return [framework.parameters(each) for each in self._declarations]

    def _parameter_names(self, source: Source) -> set[str]:
        return {each.name for listed in self._parameters(source) for each in listed or ()}

    def _parameter_score(self, source: Source) -> tuple[int, int]:
        """A schema that all tools share is the framework's own request, and tells nothing."""
        signatures = {
            tuple(each.span if each.type.islower() else plain_type(each.type) for each in listed)
            for listed in self._parameters(source)
            if listed is not None
        }
        if len(signatures) == 1 and len(self._declarations) > 2 and source.schema:
            return -1, 0
        in_any_case = (self._parameter_names(replace(source, parameter_case=case)) for case in _OF_PARAMETERS)
        return max(map(self._witness.agreement, in_any_case)), len(signatures)

    def _best(self, source: Source, options: Iterable[Source]) -> Source:
        return max([source, *options], key=lambda each: self._witness.agreement(self._parameter_names(each)))

    def _parameter_attributes(self, source: Source) -> list[list[str]]:
        framework = HomeMade(self._analysis, self._code, source)
        variables = [
            variable for each in self._declarations for variable, _ in framework.variables(each) or ()
        ]
        return [[mark.name for mark in each.attributes] for each in variables]

    def _hides(self, attribute: str) -> bool:
        """An attribute that says where the value comes from, on parameters that no document names."""
        variables = [variable for each in self._declarations for variable in each.member.parameters]
        marked = {each.name: mark for each in variables for mark in each.attributes if mark.name == attribute}
        is_about_origin = words_of(attribute)[0] in ("from", "inject", "injected", "request", "context")
        is_bare = bool(marked) and not any(mark.arguments for mark in marked.values())
        return is_about_origin and is_bare and not self._witness.agreement(marked)


def _may_hold_the_name(key: str) -> bool:
    words = words_of(key)
    return key in ("0", "1") or (words[-1] in _NAMING_WORDS and _NOT_THE_NAME.isdisjoint(words))


def _likeliest_first(names: set[str]) -> list[Case]:
    """A name that comes from a member is likely to look like those that are spelt out."""
    styles = Counter(map(style_of, names))
    likeness = {"snake": styles["snake"] + styles["word"] / 2, "kebab": styles["kebab"]}
    return sorted(_CASES, key=lambda case: -likeness.get(case.removesuffix("2d"), 0))
