"""Which message goes where."""

import logging
import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path, to_fs_path

from journal_oracle import __version__
from journal_oracle.campaign.campaign import Campaign
from journal_oracle.campaign.discovery import is_note_name
from journal_oracle.campaign.problem import OracleError, is_debugging
from journal_oracle.engine.answering import open_campaign
from journal_oracle.frontends.lsp.actions import ANSWER, ANSWER_ALL, code_actions, pending
from journal_oracle.frontends.lsp.buffer import Buffer
from journal_oracle.frontends.lsp.completion import TRIGGERS, completion_items, typed_so_far
from journal_oracle.frontends.lsp.courier import Courier
from journal_oracle.frontends.lsp.diagnostics import Diagnostics
from journal_oracle.frontends.lsp.findings import is_game_note, is_journal
from journal_oracle.frontends.lsp.hover import hover
from journal_oracle.frontends.lsp.library import Library
from journal_oracle.frontends.lsp.mentions import directive_at, mention_at
from journal_oracle.frontends.lsp.positions import index_of
from journal_oracle.frontends.lsp.protocol import Protocol
from journal_oracle.rules.dice import Dice


def serve(dice: Dice, incoming: BinaryIO, outgoing: BinaryIO) -> None:
    """Runs until the editor is done."""
    # pygls logs every refused edit and unknown notification, and editors show a server's stderr as errors.
    logging.getLogger("pygls").setLevel(logging.ERROR if is_debugging() else logging.CRITICAL)
    server = LanguageServer("journal-oracle", __version__, protocol_cls=Protocol)
    warned: set[str] = set()

    def warn(message: str) -> None:
        if message not in warned:
            warned.add(message)
            server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))

    library = Library(warn)
    courier = Courier(server, library, dice, warn)
    _follow_buffers(server, library, courier)
    _answer_on_request(server, library, courier)
    _explain(server, library)
    try:
        server.start_io(incoming, outgoing)
    finally:
        library.close_all()


def _follow_buffers(server: LanguageServer, library: Library, courier: Courier) -> None:
    diagnostics = Diagnostics(server, library)

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        library.can_answer = bool(params.capabilities.workspace and params.capabilities.workspace.apply_edit)
        uris = [folder.uri for folder in params.workspace_folders or []] or [params.root_uri or ""]
        library.workspace_folders = [Path(path).resolve() for uri in uris if (path := to_fs_path(uri))]

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def change_folders(params: types.DidChangeWorkspaceFoldersParams) -> None:
        library.workspace_folders = [
            Path(path).resolve() for uri in server.workspace.folders if (path := to_fs_path(uri))
        ]

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        if path := _path_of(document):
            library.open(Buffer(document.uri, path, document.text, document.version))
            diagnostics.schedule()

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        if buffer := library.buffers.get(params.text_document.uri):
            courier.changed(buffer, has_ours=buffer.change(params.content_changes, params.text_document.version))
            diagnostics.schedule()

    @server.feature(types.TEXT_DOCUMENT_WILL_SAVE)
    def will_save(params: types.WillSaveTextDocumentParams) -> None:
        library.saving(params.text_document.uri, is_done=False)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        library.saving(params.text_document.uri, is_done=True)
        diagnostics.schedule()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        library.close(params.text_document.uri)
        diagnostics.withdraw(params.text_document.uri)
        diagnostics.schedule()


def _answer_on_request(server: LanguageServer, library: Library, courier: Courier) -> None:
    # Newer Eglot merges a run of typing into one change, like a paste. This request still says that it was Enter.
    @server.feature(types.TEXT_DOCUMENT_ON_TYPE_FORMATTING, types.DocumentOnTypeFormattingOptions("\n", ["\r"]))
    def on_enter(params: types.DocumentOnTypeFormattingParams) -> None:
        if buffer := library.buffers.get(params.text_document.uri):
            buffer.press_enter(params.position)
            courier.deliver(buffer)

    kinds = [types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite]

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=kinds))
    def offer(params: types.CodeActionParams) -> list[types.CodeAction]:
        buffer = library.buffers.get(params.text_document.uri)
        if not (buffer and is_game_note(buffer.note) and (campaign := _campaign(library, buffer))):
            return []
        only = tuple(params.context.only or [""])
        return [
            action for action in code_actions(campaign, buffer, params.range) if (action.kind or "").startswith(only)
        ]

    @server.command(ANSWER)
    def answer(uri: str, start: int, text: str) -> None:
        if buffer := library.buffers.get(uri):
            # The text may have moved since the offer was made.
            alike = [directive for directive in pending(buffer) if directive.text == text]
            buffer.ask_for([one for one in alike if one.start == start or len(alike) == 1], start)
            courier.deliver(buffer, again=True)

    @server.command(ANSWER_ALL)
    def answer_all(uri: str, cursor: int) -> None:
        if buffer := library.buffers.get(uri):
            buffer.ask_for(pending(buffer), cursor)
            courier.deliver(buffer, again=True)


def _explain(server: LanguageServer, library: Library) -> None:
    @server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=TRIGGERS))
    def complete(params: types.CompletionParams) -> types.CompletionList | None:
        if not (buffer := library.buffers.get(params.text_document.uri)):
            return None
        index = index_of(buffer.note.document, params.position)
        typed = typed_so_far(buffer.note, index)
        # In a README, a "!" is the start of an image.
        is_unasked = params.context and params.context.trigger_kind == types.CompletionTriggerKind.TriggerCharacter
        if typed is None or (is_unasked and not is_journal(buffer.note)):
            return None
        campaign = _campaign(library, buffer) if " " in typed else open_campaign(None)
        items = completion_items(campaign, buffer.note, index, typed) if campaign else []
        return types.CompletionList(is_incomplete=True, items=items)

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def explain(params: types.HoverParams) -> types.Hover | None:
        if buffer := library.buffers.get(params.text_document.uri):
            index = index_of(buffer.note.document, params.position)
            if directive_at(buffer.note, index) and (campaign := _campaign(library, buffer)):
                return hover(campaign, buffer.note, index)
        return None

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def locate(params: types.DefinitionParams) -> types.Location | None:
        if not (buffer := library.buffers.get(params.text_document.uri)):
            return None
        index = index_of(buffer.note.document, params.position)
        directive = directive_at(buffer.note, index)
        campaign = _campaign(library, buffer) if directive else None
        mention = mention_at(campaign, buffer.note, directive, index) if campaign and directive else None
        if not (campaign and mention and mention.path in campaign.notes):
            return None
        uris = (other.uri for other in library.buffers.values() if other.path == mention.path)
        start = types.Position(mention.line - 1, 0)
        return types.Location(next(uris, from_fs_path(str(mention.path)) or ""), types.Range(start, start))


def _campaign(library: Library, buffer: Buffer) -> Campaign | None:
    """Settings that cannot be read are shown as a diagnostic, so a request need not fail as well."""
    with suppress(OracleError):
        return library.campaign_of(buffer)
    return None


def _path_of(document: types.TextDocumentItem) -> Path | None:
    """Spelt as a campaign spells it: folders resolved, the note's own name kept."""
    if document.uri.startswith("untitled:"):
        return Path("Untitled.md") if document.language_id == "markdown" else None
    name = to_fs_path(document.uri) if document.uri.startswith("file:") else None
    if not name or not is_note_name(name):
        return None
    return Path(os.path.realpath(Path(name).parent), Path(name).name)
