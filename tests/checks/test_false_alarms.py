"""What C#, Markdown, NUnit and Unity accept raises no alarm."""

import pytest

from scene import CODE


@pytest.mark.parametrize(
    "code",
    [
        '#if UNITY_EDITOR\nstring P(string d) => $"{System.IO.Path.Combine(d, "Assets/*.png")}";\n#endif',
        "#if false\nold notes on Assets/*.png\n#endif",
        "#if UNITY_EDITOR\nint n;\n\u3000#endif",
        "\u00a0#if UNITY_EDITOR\nint n;\n#endif",
    ],
)
def test_valid_csharp(repo, code):
    repo.config("source: {attribute: Tool}")
    repo.put("A.cs", "class A {", '[Tool("lamp_on")] public static void On() { }', code, "}")
    repo.is_clean(level="error")


@pytest.mark.parametrize(
    "text",
    [
        r"[a](notes\(old\).md)",
        "[a](Q&amp;A.md)",
        "The log says\n[Error]: build.log",
        "[a](#step--go)\n\n## Step ②: go",
        "[a](#atlas-notes)\n\n## [Atlas][r] notes\n\n[r]: https://example.com",
    ],
)
def test_a_link_that_works_on_github(repo, text):
    repo.config("docs: {links: README.md}")
    repo.skill("skills/a")
    repo.put("notes(old).md")
    repo.put("Q&A.md")
    repo.put("README.md", text)
    repo.is_clean("broken-link")


@pytest.mark.parametrize(
    "fixture",
    [
        (
            "N.F",
            "[TestFixture(1)] [TestFixture(2)] public class F { public F(int n) { } [Test] public void A() { } }",
        ),
        (
            "N.F(1).",
            "[TestFixture(1)] public class F { public F(int n) { } [Test] public void A() { } [Test] public void B() { } }",
        ),
        (
            "N.F<Int32>.",
            "[TestFixture(typeof(int))] public class F<T> { [Test] public void A() { } [Test] public void B() { } }",
        ),
        (
            "N.F.",
            "public abstract class B<T> { [Test] public void A() { } } public class F : B<int> { [Test] public void C() { } }",
        ),
        ("N.F.", "public class F : Shared { [Test] public void C() { } }"),
        ("N.F.", "public class F { [Test, TestCase(9)] public void A([Values(1, 2)] int n) { } }"),
        (
            "N.F.",
            "public class F { [Test] public void A() { } [Sequential] public void B([Values(1, 2)] int n) { } }",
        ),
        (
            "N.F+G.",
            "public class F { public class G { [Test] public void A() { } [Test] public void B() { } } }",
        ),
    ],
)
def test_a_floor_that_nunit_meets(repo, fixture):
    prefix, code = fixture
    repo.config("source: {attribute: Tool}", 'optional: {floors: f.json, fixtures: "Tests/*.cs"}')
    repo.tools("A.cs", "lamp_on")
    repo.put("Shared/B.cs", "namespace N { public abstract class Shared { [Test] public void A() { } } }")
    repo.put("Tests/F.cs", f"namespace N {{ {code} }}")
    repo.put("f.json", f'{{"lane": {{"m": {{"prefix": "{prefix}", "min": 2}}}}}}')
    repo.is_clean("floor-invalid")


def test_a_package_named_framework(repo):
    repo.skill("skills/a")
    repo.package({}, "Packages/com.acme.framework", "com.acme.framework")
    repo.put("Packages/com.acme.framework/Lamp.cs", "class Lamp { }")
    found = repo.check().about("meta-missing")
    assert len(found) == 1 and found.about("Lamp.cs"), found


def test_a_sample_that_unity_skips(repo):
    repo.skill("skills/a")
    repo.package({}, "Pkg")
    repo.package({}, "Pkg/Samples~/Demo", "com.example.demo")
    repo.put("Pkg/Samples~/Demo/Editor/A.cs", "class A { }")
    repo.is_clean("meta-missing", level="error")


def test_symbols_come_from_where_unity_takes_them(repo):
    repo.kites()
    editor = "SkillsForUnity/Editor"
    repo.put(f"{editor}/Main.asmdef", '{"name": "Main"}')
    repo.put(f"{editor}/csc.rsp", "# -define:OLD_LAMPS")
    repo.put(
        "SkillsForUnity/Urp/Urp.asmdef",
        '{"name": "Urp", "versionDefines": [{"name": "com.unity.x", "expression": "", "define": "HAS_URP"}]}',
    )
    repo.put(f"{editor}/Bridge/Bridge.asmref", '{"reference": "Urp"}')
    repo.put(f"{editor}/Bridge/B.cs", "#if HAS_URP", "class B { }", "#endif")
    repo.put(
        f"{CODE}/C.cs", "#if TEXTCORE_1_0_OR_NEWER || INCLUDE_DYNAMIC_GI", "#endif", "#if OLD_LAMPS", "#endif"
    )
    found = repo.check().about("undefined-symbol")
    assert len(found) == 1 and found.about("OLD_LAMPS"), found


def test_a_description_in_its_own_attribute(repo):
    repo.mcp("ledger_open")
    repo.config("source: {attribute: McpServerTool, required: [Description]}")
    repo.is_clean("skill-metadata")
