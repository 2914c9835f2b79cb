"""Writes what a document lacks, in that document's own style."""
