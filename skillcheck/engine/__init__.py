"""Runs the checks, decides which findings count, and applies their fixes."""
