"""The schema, the presets, the vocabulary and the templates."""
