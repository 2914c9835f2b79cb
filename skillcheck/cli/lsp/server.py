"""Keeps the editor's diagnostics up to date."""

import asyncio
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from skillcheck import __version__
from skillcheck.analysis import workers
from skillcheck.analysis.opening import Opener
from skillcheck.checks import RULES
from skillcheck.cli.lsp.answers import Answers
from skillcheck.cli.lsp.messages import Messages
from skillcheck.cli.lsp.project import Project
from skillcheck.model.errors import Refusal, Unknown
from skillcheck.model.patterns import pattern
from skillcheck.snapshot.roots import is_marked

# Long enough for keys that have queued up to arrive together.
_PAUSE_SECONDS = 0.005
# Not every editor watches files, so the server looks for itself.
_LOOK_SECONDS = 1.0
_PLACED_REFUSAL = pattern(r"(?s)([^:\n]+):(\d+): (.*)")

Diagnostics = dict[str, list[types.Diagnostic]]


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("skillcheck", __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full)
        self._opener = Opener(RULES)
        self._projects: dict[Path, Project] = {}
        self._open_files: dict[str, tuple[Project, str]] = {}
        self._stale: set[Project] = set()
        self._shown: dict[Project, Diagnostics] = {}
        self._last_fault = ""

    @property
    def _encoding(self) -> str:
        encoding = self.workspace.position_encoding
        return str(getattr(encoding, "value", encoding) or "utf-16")

    def edited(self, uri: str) -> None:
        with self._surviving():
            if uri not in self._open_files and uri.startswith("file:"):
                self._open_files[uri] = self._home_of(uri)
            if uri in self._open_files:
                project, path = self._open_files[uri]
                project.edit(path, self.workspace.get_text_document(uri).source)
                self._check_soon(project)

    def closed(self, uri: str) -> None:
        if uri in self._open_files:
            project, path = self._open_files.pop(uri)
            project.close(path)
            self._check_soon(project)

    def _home_of(self, uri: str) -> tuple[Project, str]:
        file = _path_of(uri)
        root = self._opener.root_of(file)
        if not is_marked(root):
            known = [*self.workspace.folders, *filter(None, [self.workspace.root_uri])]
            root = next((each for each in map(_path_of, known) if each in file.parents), root)
        if root not in self._projects:
            self._projects[root] = Project(self._opener, root)
        return self._projects[root], file.relative_to(root).as_posix()

    def _check_soon(self, project: Project) -> None:
        self._stale.add(project)
        asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._check_now)

    def look_at_the_disk(self) -> None:
        asyncio.get_running_loop().call_later(_LOOK_SECONDS, self.look_at_the_disk)
        self._stale.update(each for each in self._projects.values() if each.has_changed_on_disk())
        self._check_now()

    def _check_now(self) -> None:
        while self._stale:
            project = self._stale.pop()
            with self._surviving(project):
                project.check()
                self._publish(project, self._diagnostics(project))
                self._last_fault = ""

    def _diagnostics(self, project: Project) -> Diagnostics:
        assert project.analysis
        messages = Messages(project.analysis, self._encoding)
        by_path: Diagnostics = {}
        for finding in project.findings:
            by_path.setdefault(finding.span.path, []).append(messages.diagnostic(finding))
        return by_path

    def _publish(self, project: Project, by_path: Diagnostics) -> None:
        """An open file always gets an answer, under the address that the editor has for it."""
        shown = self._shown.get(project, {})
        open_uris = {path: uri for uri, (owner, path) in self._open_files.items() if owner is project}
        changed = [path for path in sorted({*shown, *by_path}) if shown.get(path) != by_path.get(path)]
        for path in dict.fromkeys([*open_uris, *changed]):
            uri = open_uris.get(path) or (project.root / path).as_uri()
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, by_path.get(path, [])))
        self._shown[project] = by_path

    @contextmanager
    def _surviving(self, project: Project | None = None) -> Iterator[None]:
        """No fault ends the server. One that names a line is shown there."""
        try:
            yield
        except Unknown as unknown:
            self._refused(project, str(unknown.as_refusal()))
        except Refusal as refusal:
            self._refused(project, str(refusal))
        except Exception as error:
            self._refused(project, f"skillcheck itself failed: {error!r}; please report it")

    def _refused(self, project: Project | None, message: str) -> None:
        placed = _PLACED_REFUSAL.fullmatch(message)
        if project:
            project.findings = []
            self._publish(project, {placed[1]: [_at_line(int(placed[2]), placed[3])]} if placed else {})
        if message != self._last_fault and not (project and placed):
            self.window_show_message(
                types.ShowMessageParams(types.MessageType.Error, f"skillcheck: {message}")
            )
        self._last_fault = message

    def answers(self, uri: str) -> Answers | None:
        self._check_now()
        if uri not in self._open_files:
            return None
        project, path = self._open_files[uri]
        return Answers(project.analysis, project.findings, path, self._encoding) if project.analysis else None

    def save_caches(self) -> None:
        for project in self._projects.values():
            project.save_cache()


def _path_of(uri: str) -> Path:
    """A link to a file is judged where it stands."""
    path = Path(to_fs_path(uri) or os.curdir)
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _at_line(line: int, message: str) -> types.Diagnostic:
    whole_line = types.Range(types.Position(max(line - 1, 0), 0), types.Position(max(line, 1), 0))
    return types.Diagnostic(whole_line, message, types.DiagnosticSeverity.Error, source="skillcheck")


def run() -> int:
    gc.enable()
    workers.work_alone()  # a fork would copy the editor's pipes, and the thread that reads them
    server = Server()
    quick_fixes = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])

    @server.feature(types.INITIALIZED)
    def initialized(_: types.InitializedParams) -> None:
        server.look_at_the_disk()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        server.edited(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        server.edited(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        server.closed(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, quick_fixes)
    def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
        answers = server.answers(params.text_document.uri)
        return answers.actions(params.range) if answers else []

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        answers = server.answers(params.text_document.uri)
        return answers.hover(params.position) if answers else None

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> list[types.Location]:
        answers = server.answers(params.text_document.uri)
        return answers.definition(params.position) if answers else []

    @server.feature(types.SHUTDOWN)
    def shutdown(_: None) -> None:
        server.save_caches()

    server.start_io()
    return 0
