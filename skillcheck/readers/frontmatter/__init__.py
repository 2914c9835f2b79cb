"""The header of a SKILL.md, read the way each host reads it."""
