"""One real server, driven by a client with the abilities of VS Code."""

import sys

import pytest_asyncio
import pytest_lsp
from lsprotocol import types as lsp

from support.editor import Editor

SERVER = pytest_lsp.ClientServerConfig([sys.executable, "-m", "scnlang", "lsp"])


@pytest_lsp.fixture(config=SERVER, scope="session", loop_scope="session")
async def client(lsp_client: pytest_lsp.LanguageClient):
    lsp_client.feature(lsp.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    await lsp_client.initialize_session(
        lsp.InitializeParams(pytest_lsp.client_capabilities("visual-studio-code"))
    )
    yield
    await lsp_client.shutdown_session()


@pytest_asyncio.fixture(loop_scope="session")
async def editor(client, in_scratch):
    editor = Editor(client, in_scratch)
    yield editor
    for name in list(editor.texts):
        editor.close(name)
    assert not client.messages
