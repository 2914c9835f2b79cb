"""Changes that break a caller, or weaken the tests."""

from skillcheck.catalog.changes import Changes, described_change
from skillcheck.catalog.floors import Floors
from skillcheck.checks.history import rules
from skillcheck.checks.registry import Results, check
from skillcheck.config.schema import Config
from skillcheck.model.spans import Span


@check(rules.BREAKING_CHANGE)
def breaking_changes(changes: Changes) -> Results:
    for change in changes.all:
        if change.is_breaking:
            span = Span(change.span.path) if change.kind == "removed" else change.span
            message = f"{described_change(change)}, which breaks calls that worked at {changes.revision}"
            about = f"{change.kind} {change.parameter or ''}".strip()
            yield rules.BREAKING_CHANGE.at(
                span, message, "say so in the release notes", subject=change.tool, about=about
            )


@check(rules.FLOOR_LOWERED)
def lowered_floors(changes: Changes, floors: Floors, config: Config) -> Results:
    for old in changes.old_floors.all:
        alike = [
            each
            for each in floors.all
            if each.lane == old.lane and (each.key == old.key or each.prefix == old.prefix)
        ]
        what = f"the floor {old.key} in lane {old.lane}"
        if not alike:
            span, message = Span(config.optional.floors), f"{what} is gone; it was {old.minimum}"
        elif alike[0].minimum < old.minimum:
            span, message = alike[0].span, f"{what} went down from {old.minimum} to {alike[0].minimum}"
        else:
            continue
        yield rules.FLOOR_LOWERED.at(
            span, message, "restore it, unless tests were removed on purpose", subject=old.key, about=old.lane
        )
