"""What a run found, in each format."""

from importlib import import_module

from skillcheck.reports.report import Report

__all__ = ["Report", "render"]


def render(report: Report, format: str) -> str:
    text: str = import_module(f"skillcheck.reports.{format}").render(report)
    return text
