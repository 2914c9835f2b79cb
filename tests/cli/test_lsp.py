"""The language server, driven by a client over its pipes."""

import asyncio
import sys

import pytest
import pytest_asyncio
from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

from skillcheck.analysis.opening import Opener
from skillcheck.checks import RULES
from skillcheck.cli.lsp.answers import Answers
from skillcheck.cli.lsp.project import Project

from support import CODE, CONFIG, LAMP, LAMP_DOC, MODULES, skill


class Editor:
    def __init__(self, client, tree):
        self.client = client
        self.tree = tree

    def uri(self, path):
        return (self.tree.root / path).as_uri()

    def at(self, path):
        return types.TextDocumentIdentifier(self.uri(path))

    def open(self, path):
        item = types.TextDocumentItem(self.uri(path), "", 1, self.tree.text(path))
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, path, old, new):
        """Into the saved text, and without saving."""
        change = types.TextDocumentContentChangeWholeDocument(self.tree.text(path).replace(old, new, 1))
        document = types.VersionedTextDocumentIdentifier(2, self.uri(path))
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    async def shows(self, path, *rules):
        def shown():
            return self.client.diagnostics.get(self.uri(path))

        async with asyncio.timeout(20):
            while shown() is None or [each.code for each in shown()] != list(rules):
                await asyncio.sleep(0.01)
        return shown()


@pytest_asyncio.fixture
async def editor(lantern):
    client = await ClientServerConfig([sys.executable, "-m", "skillcheck", "lsp"]).start()
    capabilities = client_capabilities("visual-studio-code")
    await client.initialize_session(types.InitializeParams(capabilities, root_uri=lantern.root.as_uri()))
    yield Editor(client, lantern)
    await client.shutdown_session()
    await client.stop()


@pytest.mark.asyncio
async def test_unsaved_csharp_marks_the_doc_and_offers_the_fix(editor):
    row = '| `color` | string | No | "white" |'
    editor.tree.replace(LAMP_DOC, row, row.replace("string", "string <!-- 灯😀 -->"))
    editor.open(LAMP_DOC)
    editor.open(LAMP)
    await editor.shows(LAMP_DOC)
    editor.type(LAMP, '"white"', '"amber"')
    (found,) = await editor.shows(LAMP_DOC, "default-drift")
    line = editor.tree.text(LAMP_DOC).split("\n")[found.range.start.line].encode("utf-16-le")
    assert (
        line[2 * found.range.start.character : 2 * found.range.end.character].decode("utf-16-le") == '"white"'
    )
    assert found.related_information[0].location.uri == editor.uri(LAMP)

    client, document = editor.client, editor.at(LAMP_DOC)
    asked = types.CodeActionParams(document, found.range, types.CodeActionContext([]))
    (action,) = await client.text_document_code_action_async(asked)
    assert [*action.edit.changes[document.uri]] == [types.TextEdit(found.range, '"amber"')]
    hover = await client.text_document_hover_async(types.HoverParams(document, found.range.start))
    assert hover.contents.value.startswith("**default-drift**")
    (place,) = await client.text_document_definition_async(
        types.DefinitionParams(document, types.Position(20, 6))
    )
    assert (place.uri, place.range.start.line) == (editor.uri(LAMP), 6)

    editor.type(LAMP, '"white"', '"amber" {{{')
    await editor.shows(LAMP, "csharp-syntax")
    await editor.shows(LAMP_DOC, "default-drift")
    client.text_document_did_close(types.DidCloseTextDocumentParams(editor.at(LAMP)))
    await editor.shows(LAMP)
    await editor.shows(LAMP_DOC)


@pytest.mark.asyncio
async def test_the_disk_and_the_configuration_are_followed_and_no_fault_ends_it(editor):
    editor.open(LAMP_DOC)
    await editor.shows(LAMP_DOC)
    editor.tree.replace(LAMP, '"white"', '"red"')
    await editor.shows(LAMP_DOC, "default-drift")
    editor.tree.write({CONFIG: "\nrulez: {}"})
    (refusal,) = await editor.shows(CONFIG, None)
    assert (refusal.range.start.line, "rulez" in refusal.message) == (1, True)
    editor.tree.write({CONFIG: "rules: {default-drift: warning}"})
    (found,) = await editor.shows(LAMP_DOC, "default-drift")
    assert found.severity == types.DiagnosticSeverity.Warning
    await editor.shows(CONFIG)


def project_of(tree):
    return Project(Opener(RULES), tree.root)


def answers_after(tree, path, text, encoding="utf-16"):
    project = project_of(tree)
    project.edit(path, text)
    project.check()
    return Answers(project.analysis, project.findings, path, encoding)


def lines(first, last):
    return types.Range(types.Position(first, 0), types.Position(last, 0))


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 8), ("utf-16", 4), ("utf-32", 3)])
def test_columns_are_counted_as_the_client_does(lantern, encoding, column):
    answers = answers_after(lantern, "README.md", "灯😀 lamp_find, client.lamp_delete", encoding)
    found = [
        len(answers.definition(types.Position(0, each)))
        for each in (column - 1, column, column + 9, column + 10, column + 20)
    ]
    assert found == [0, 1, 1, 0, 1]


def test_only_what_is_under_the_cursor_is_offered(lantern):
    answers = answers_after(lantern, LAMP_DOC, lantern.text(LAMP_DOC).replace('"white"', '"green"'))
    assert [len(answers.actions(lines(line, line))) for line in (24, 25, 26)] == [0, 1, 0]
    assert answers.hover(types.Position(25, 0)) is None


def test_a_quick_fix_can_create_a_file(lantern):
    path = CODE + "DecalSkills.cs"
    text = lantern.text(path).replace(
        "[UnitySkill(", skill("decal_wipe", category="Decal") + "[UnitySkill(", 1
    )
    actions = answers_after(lantern, path, text).actions(lines(0, 99))
    create, fill = next(each.edit.document_changes for each in actions if each.edit.document_changes)
    assert create.uri == (lantern.root / MODULES / "decal/reference/decal_wipe.md").as_uri()
    assert fill.edits[0].new_text.startswith("### decal_wipe")


def test_a_quick_fix_keeps_windows_line_ends(lantern):
    text = lantern.text(LAMP_DOC).replace('| `color` | string | No | "white" | Lamp colour |\n', "")
    (action,) = answers_after(lantern, LAMP_DOC, text.replace("\n", "\r\n")).actions(lines(0, 99))
    ((edit,),) = action.edit.changes.values()
    assert edit.new_text.count("\r\n") == edit.new_text.count("\n") == 1


def test_a_bom_that_the_editor_hides_is_still_seen(tree):
    text = "---\nname: a\ndescription: Does it.\n---\n"
    project = project_of(tree.write({".agents/skills/a/SKILL.md": "\ufeff" + text}))
    project.edit(".agents/skills/a/SKILL.md", text)
    project.check()
    assert ["byte order mark" in each.message for each in project.findings] == [True]


def test_a_new_file_counts_and_an_ignored_one_does_not(lantern):
    project = project_of(lantern.write({".gitignore": "old/", "old/SKILL.md": ""}).commit())
    project.edit("old/SKILL.md", "No header.")
    project.edit("new/SKILL.md", "No header.")
    project.check()
    assert {each.span.path for each in project.findings} == {"new/SKILL.md"}


def test_memory_stays_flat(tree, monkeypatch):
    monkeypatch.setattr("skillcheck.model.limits.MIB", 1024)  # the room for what is no longer used
    project = project_of(tree.write({"a/SKILL.md": ""}))
    sizes = []
    for number in range(24):
        project.edit("a/SKILL.md", f"---\nname: a\ndescription: {str(number) * 20_000}\n---\n")
        project.check()
        sizes.append(sum(map(len, project.analysis.cache.entries.values())))
    assert sizes[-1] < 1.2 * sizes[12]


def test_the_removal_of_a_bom_is_no_quick_fix(tree):
    path = ".agents/skills/a/SKILL.md"
    text = "---\nname: a\ndescription: Does it.\n---\n"
    tree.write({path: "\ufeff" + text})
    assert answers_after(tree, path, text).actions(lines(0, 99)) == []
