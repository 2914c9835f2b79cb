"""What becomes of the keys that earlier releases wrote and this one has no use for."""

# Names of any shape are recognised, so nothing needs to be told what joins their words.
RETIRED_KEYS = frozenset({"docs.wording.separator"})
