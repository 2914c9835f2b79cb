"""SKILL.md files: where they stand, which hosts they are meant for, and what each host makes of them."""
