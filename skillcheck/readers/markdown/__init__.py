"""Markdown: blocks through pulldown-cmark, inline runs through scans that keep positions."""
