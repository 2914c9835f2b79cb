"""Turns the calls of one file into claims."""

from skillcheck.claims.calls import Call
from skillcheck.claims.consulting import Consulted
from skillcheck.claims.model import Claims, ListForm, Mention, ParameterClaim, ParameterList
from skillcheck.claims.results import read_fields
from skillcheck.config.schema import Wording
from skillcheck.readers.markdown.inline import Passage


class Examples:
    def __init__(self, claims: Claims, lexicon: Consulted, wording: Wording) -> None:
        self._claims = claims
        self._lexicon = lexicon
        self._batch_parameter = wording.batch_parameter
        self.slots: dict[str, dict[str, None]] = {}

    def add(self, passage: Passage, call: Call) -> None:
        tool = self._lexicon.real(call.name)
        self.slots.setdefault(call.slot, {})[tool or call.name] = None
        if tool:
            self._add_arguments(passage, call, tool)
            if call.slot.startswith("call "):
                self._claims.fields.extend(read_fields(tool, passage, call))
        elif self._lexicon.shapes.could_be_one(call.name) or self._lexicon.mistaken_for(call.name):
            self._claims.mentions.append(
                Mention(passage.word(call.name, call.offset), "example", slot=call.slot)
            )

    def _add_arguments(self, passage: Passage, call: Call, tool: str) -> None:
        line = passage.word("", call.offset).line
        for parent in ((), (self._batch_parameter,)):
            keys = [key for key in call.arguments if key.path[:-1] == parent]
            if claims := tuple(ParameterClaim(passage.word(key.path[-1], key.offset)) for key in keys):
                form: ListForm = "flags" if call.are_flags else "call"
                listed = ParameterList(tool, form, line, line, claims, of_items=bool(parent), slot=call.slot)
                self._claims.parameter_lists.append(listed)
