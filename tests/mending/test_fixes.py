"""`sync --all` takes the code to be right, mends the docs, and loses no hand-written word."""

from scene import CODE, DOCS, kite, table

KITE = f"{DOCS}/skills/kite"


def mends(repo, *kept, path="README.md"):
    assert repo.run("sync", "--all").exit_code == 0, "sync did not succeed"
    assert all(text in repo.text(path) for text in kept), f"words were lost: {repo.text(path)[-150:]}"
    assert repo.run("sync", "--all", "--diff").exit_code == 0, "a second run has more to do"


def test_cells_and_rows_of_a_parameter_table(repo):
    repo.mcp(
        'pot_fill(int litres, bool slowly = false, [Description("Where the water comes from")] string tap = "cold")'
    )
    repo.put(
        "README.md",
        "### pot_fill",
        "",
        table(
            "Parameter|Type|Required|Default|Description",
            "`litres`|string|No|-|How much, by hand",
            "`slowly`|bool|No|true|Mind the lid",
        ),
    )
    repo.sync_keeps()
    mends(repo, "How much, by hand", "Mind the lid", "Where the water comes from")
    repo.is_clean()


def test_a_bullet_in_the_style_of_its_neighbours(repo):
    repo.mcp('pot_fill(int litres, [Description("Mind the lid")] bool slowly = false)')
    repo.put(
        "README.md", "### pot_fill", "", "**Parameters:**", "- `litres` (int): How much.", "", "More words."
    )
    mends(repo, "- `litres` (int): How much.\n- `slowly` (bool", "Mind the lid", "\n\nMore words.")
    repo.is_clean()


def test_a_row_that_names_nothing_is_kept(repo):
    repo.mcp("pot_fill(int litres)")
    repo.put(
        "README.md",
        "### pot_fill",
        "",
        table("Parameter|Type|Description", "`litres`|int|How much", "`colour`|string|Careful words"),
    )
    repo.run("sync", "--all")
    assert "Careful words" in repo.text()
    repo.finds("colour", level="error")


def test_a_new_skill_gets_its_reference_file(repo):
    before = repo.kites()
    repo.edit(
        f"{CODE}/KiteSkills.cs",
        "KiteSkills {",
        "KiteSkills {\n" + kite("kite_spin", parameters="int turns = 4"),
    )
    mends(repo, "kite_spin", "turns", "4", path=f"{KITE}/reference/kite_spin.md")
    assert not repo.check().since(before).about(), repo.check().since(before)


def test_a_new_module_gets_its_page_and_rows(repo):
    before = repo.kites()
    repo.edit(f"{CODE}/Attr.cs", "Kite }", "Kite, Wind }")
    repo.put(f"{CODE}/WindSkills.cs", "static class WindSkills {", kite("wind_blow", "Wind"), "}")
    mends(repo, "wind_blow", path=f"{DOCS}/skills/wind/MODULE.md")
    assert "wind" in repo.text(f"{DOCS}/skills/INDEX.md") and not repo.check().since(before).about(), (
        repo.check().since(before)
    )


def test_a_missing_meta_file(repo):
    repo.package({"Editor/A.cs": "class A { }"})
    repo.skill("Documentation~/a")
    repo.put("Editor/New/B.cs", "class B { }")
    mends(repo, "guid: ", path="Editor/New/B.cs.meta")
    repo.is_clean()


def test_a_generated_reference(repo):
    repo.mcp('pot_fill([Description("How | much")] int litres = 2)', "pot_boil")
    repo.put(
        "README.md",
        "Before.",
        "",
        "<!-- skillcheck:begin reference -->",
        "<!-- skillcheck:end -->",
        "",
        "After.",
    )
    repo.run("sync")
    assert all(
        text in repo.text()
        for text in ("Before.", "pot_fill", "litres", r"How \| much", "pot_boil", "After.")
    ), repo.text()
    repo.is_clean()


def test_a_generated_catalogue_of_skill_files(repo):
    repo.skill("skills/prune")
    repo.put("README.md", "<!-- skillcheck:begin skill-files -->", "<!-- skillcheck:end -->")
    repo.run("sync")
    assert "skills/prune" in repo.text() and "Does one small job" in repo.text(), repo.text()
    repo.is_clean()


def test_windows_line_ends_stay(repo):
    repo.mcp("pot_fill(int litres, int cups = 1)")
    repo.put("README.md", "\ufeff### pot_fill", "", table("Parameter|Type", "`litres`|int"))
    repo.edit("README.md", "\n", "\r\n")
    mends(repo, "\ufeff### pot_fill", "`cups`")
    assert repo.text().count("\n") == repo.text().count("\r\n")
