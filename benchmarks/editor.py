"""The least of an editor: it sends edits to `skillcheck lsp`, and waits for their diagnostics."""

import json
import subprocess
from pathlib import Path


class Editor:
    def __init__(self, command: list[str], root: Path, environment: dict[str, str]) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        )
        self._version = 1
        self._send("initialize", {"processId": None, "rootUri": root.as_uri(), "capabilities": {}}, id=1)
        self._receive()
        self._send("initialized", {})

    def open(self, file: Path) -> None:
        document = {"uri": file.as_uri(), "languageId": "", "version": 1, "text": file.read_text("utf-8")}
        self._send("textDocument/didOpen", {"textDocument": document})
        self._wait_for(file)

    def edit(self, file: Path, text: str) -> None:
        self._version += 1
        document = {"uri": file.as_uri(), "version": self._version}
        self._send("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
        self._wait_for(file)

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()

    def _wait_for(self, file: Path) -> None:
        while self._receive().get("params", {}).get("uri") != file.as_uri():
            pass

    def _send(self, method: str, params: object, **more: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def _receive(self) -> dict:
        headers = dict(line.split(b": ") for line in iter(self.process.stdout.readline, b"\r\n"))
        return json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))
