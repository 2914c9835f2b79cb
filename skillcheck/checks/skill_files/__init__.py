"""Whether hosts will find and load each SKILL.md, and all that it points at."""

from skillcheck.checks.skill_files import contents, discovery, loading, requirements, resources, rules, sizes

__all__ = ["contents", "discovery", "loading", "requirements", "resources", "rules", "sizes"]
