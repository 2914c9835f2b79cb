"""Markdown: blocks through markdown-it, inline runs through scans that keep positions."""
