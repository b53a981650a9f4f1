// What we add to the Language Server Protocol, and the little that a client has to know of the server.

import type {
  CodeAction,
  CodeActionParams,
  Location,
  Position,
  TextDocumentEdit,
  TextEdit,
  WorkspaceEdit,
} from "vscode-languageserver-protocol";

export const OVERVIEW = "journalOracle/overview";
export const ANSWER_ALL = "journal-oracle.answerAll";
/** Gives the worker a copy of notes, by path. One that is gone is null. */
export const MIRROR = "journalOracle/mirror";
export const MIRROR_FOLDER = "/notes";
/** From the engine inside an editor: one note's `Unsaved`. */
export const UNSAVED = "journalOracle/unsaved";
/** To that engine: `notes`, with the `Unsaved` of all other editors. */
export const UNSAVED_ELSEWHERE = "journalOracle/unsavedElsewhere";

/** The entries of a note that are not in its file yet. */
export interface Unsaved {
  uri: string;
  entries: string[];
}

export interface Group {
  title: string;
  subjects: Subject[];
}

export interface Subject {
  name: string;
  rows: { text: string; pips: string }[];
  location: Location;
}

/** Whether it is worth starting or asking the engine, which alone knows what a directive is. */
export function mayHaveDirective(text: string): boolean {
  return /[?？]{2}|(?<![\p{L}\p{N}])[!！](?:\p{L}|$)/mu.test(text);
}

export function tickRequest(uri: string, position: Position): CodeActionParams {
  return {
    textDocument: { uri },
    range: { start: position, end: position },
    context: { diagnostics: [], only: ["refactor.rewrite.tick"] },
  };
}

/** Returns the edit that ticks the box at `position`, of those offered for its line. */
export function tickAt(actions: CodeAction[] | null, position: Position): WorkspaceEdit | undefined {
  const edits = (actions ?? []).flatMap((action) => action.edit ?? []);
  return edits.find((edit) =>
    changeIn(edit).edits.some(
      ({ range }) => range.start.character - 1 <= position.character && position.character <= range.end.character + 1,
    ),
  );
}

/** Returns the one change in an edit of the server's, which is always for one version of one note. */
export function changeIn(edit: WorkspaceEdit): Omit<TextDocumentEdit, "edits"> & { edits: TextEdit[] } {
  return edit.documentChanges?.[0] as TextDocumentEdit & { edits: TextEdit[] };
}
