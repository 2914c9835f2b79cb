"""The baseline: load skillcheck's libraries, parse a Unity-Skills checkout once, and check nothing."""

import sys
from importlib import import_module
from pathlib import Path

import tree_sitter_c_sharp
from markdown_it import MarkdownIt
from tree_sitter import Language, Parser

for library in ("click", "yaml"):
    import_module(library)

package = Path(sys.argv[1]) / "SkillsForUnity"
csharp = Parser(Language(tree_sitter_c_sharp.language()))
markdown = MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])
for path in package.glob("Editor/Skills/*Skills.cs"):
    csharp.parse(path.read_bytes())
for path in package.glob("unity-skills~/**/*.md"):
    markdown.parse(path.read_text(encoding="utf-8"))
