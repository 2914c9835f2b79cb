"""What a team has chosen not to be stopped by: the baseline and inline suppressions."""
