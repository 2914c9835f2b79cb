# skillcheck's configuration. `skillcheck explain` lists the rules.

# Which attribute declares a tool, and which of its arguments is the name.
source:
  attribute: ["KitTool"]
  files: ["**/*.cs"]
  name: ["0"]
  category: "Category"

# Sentences whose numbers are kept true. `70+` stays while it is true.
counts:
  - files: ["README.md"]
    text: "ships with {{ skills }} built-in tools"

# Tables with a count for each category.
tables:
  - {files: ["README.md"], header: ["Category", "Tools"]}

# Lists and tables that must name every tool.
lists:
  - files:
      - "README.md"

# Documents whose headings, examples, parameters and links are checked against the code.
docs:
  files: ["README.md"]
  wording: {separator: "_"}

# rules:
#   undocumented-skill: warning   # error, warning, info or off
