// One editor's note, kept in step with the server.

import { isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { type Text, Transaction } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Diagnostic, TextDocumentContentChangeEvent, WorkspaceEdit } from "vscode-languageserver-protocol";
import type { OpenNote, Oracle } from "../client/oracle";
import { changeIn } from "../common/protocol";
import { positionOf, rangeOf, spanOf } from "./positions";

// Shared by all notes, so that an edit for a note that was since closed and opened again fits no version of it.
let lastVersion = 0;

export class SyncedNote implements OpenNote {
  private version = ++lastVersion;

  /** Opens the note, as `doc`. Where it shows in two editors, the one that opened it last is played in. */
  constructor(
    readonly oracle: Oracle,
    readonly uri: string,
    readonly view: EditorView,
    doc: Text,
  ) {
    if (oracle.notes.has(uri)) {
      oracle.notify("textDocument/didClose", { textDocument: { uri } });
    }
    oracle.notes.set(uri, this);
    oracle.claims?.open(uri);
    const textDocument = { uri, languageId: "markdown", version: this.version, text: doc.toString() };
    oracle.notify("textDocument/didOpen", { textDocument });
  }

  get isOpen(): boolean {
    return this.oracle.notes.get(this.uri) === this;
  }

  close(): void {
    if (this.isOpen) {
      this.oracle.notes.delete(this.uri);
      this.oracle.claims?.close(this.uri);
      this.oracle.notify("textDocument/didClose", { textDocument: { uri: this.uri } });
    }
  }

  follow(transaction: Transaction): void {
    this.version = ++lastVersion;
    const textDocument = { uri: this.uri, version: this.version };
    this.oracle.notify("textDocument/didChange", { textDocument, contentChanges: changesIn(transaction) });
    // The server passes over an Enter that brings back an earlier text, since that may be a redo. We know better.
    if (isEnter(transaction)) {
      const position = positionOf(transaction.newDoc, transaction.newSelection.main.head);
      void this.ask("onTypeFormatting", { position, ch: "\n" });
    }
  }

  /** Resolves to null if the text changed in the meantime. */
  async ask<Result>(method: string, params: object): Promise<Result | null> {
    const version = this.version;
    const textDocument = { uri: this.uri };
    const result = await this.oracle.request<Result>(`textDocument/${method}`, { textDocument, ...params });
    return this.isOpen && version === this.version ? result : null;
  }

  apply(edit: WorkspaceEdit): boolean {
    const { textDocument, edits } = changeIn(edit);
    const { state } = this.view;
    if (textDocument.version !== this.version || state.readOnly) {
      return false;
    }
    this.view.dispatch({
      changes: edits.map((one) => ({ ...spanOf(state.doc, one.range), insert: one.newText })),
      annotations: isolateHistory.of("full"),
      scrollIntoView: this.view.hasFocus && edits.some((one) => one.newText.length > 1),
    });
    return true;
  }

  underline(diagnostics: Diagnostic[], version = this.version): void {
    if (version === this.version) {
      const marks = diagnostics.map(({ range, message, severity }) => ({
        ...spanOf(this.view.state.doc, range),
        message: message as string,
        severity: severity === 1 ? ("error" as const) : ("warning" as const),
      }));
      this.view.dispatch(setDiagnostics(this.view.state, marks));
    }
  }
}

function changesIn(transaction: Transaction): TextDocumentContentChangeEvent[] {
  // Sent as a whole text, what another tab or a sync tool wrote can never pass for an Enter here.
  if (transaction.annotation(Transaction.remote) || transaction.isUserEvent("set")) {
    return [{ text: transaction.newDoc.toString() }];
  }
  const changes: TextDocumentContentChangeEvent[] = [];
  // The last comes first, so that none moves the place of the next.
  transaction.changes.iterChanges((from, to, _newFrom, _newTo, text) => {
    changes.unshift({ range: rangeOf(transaction.startState.doc, from, to), text: text.toString() });
  });
  return changes;
}

function isEnter(transaction: Transaction): boolean {
  const addsOneLine = transaction.newDoc.lines === transaction.startState.doc.lines + 1;
  return addsOneLine && transaction.annotation(Transaction.userEvent) === "input";
}
