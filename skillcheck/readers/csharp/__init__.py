"""C#: declarations through tree-sitter, after `#if` has been resolved."""
