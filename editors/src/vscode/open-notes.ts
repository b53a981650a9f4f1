import { Disposable, type TextDocument, Uri, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { Claims } from "../claims/claims";
import { UNSAVED, UNSAVED_ELSEWHERE, type Unsaved } from "../common/protocol";

/** Claims the window's open notes, from before the server starts, since an Enter in that time is answered too. */
export class OpenNotes {
  private client?: LanguageClient;
  private readonly claims = new Claims({
    pathOf: (uri) => Uri.parse(uri).fsPath,
    uriOf: (path) => Uri.file(path).toString(),
    tellEngine: () => this.tellEngine(),
  });
  private readonly listeners = Disposable.from(
    workspace.onDidOpenTextDocument((document) => this.open(document)),
    workspace.onDidCloseTextDocument(({ uri }) => this.claims.close(uri.toString())),
  );

  constructor() {
    workspace.textDocuments.forEach((document) => this.open(document));
  }

  /** Carries unsaved entries to and from a server that is about to start. */
  serve(client: LanguageClient): void {
    this.client = client;
    client.onNotification(UNSAVED, (unsaved: Unsaved) => this.claims.setUnsaved(unsaved));
  }

  tellEngine(): void {
    if (this.client?.isRunning()) {
      void this.client.sendNotification(UNSAVED_ELSEWHERE, { notes: this.claims.elsewhere });
    }
  }

  /** Gives them all back to the watcher. */
  dispose(): Promise<void> {
    this.listeners.dispose();
    return this.claims.end();
  }

  private open({ uri, languageId }: TextDocument): void {
    if (uri.scheme === "file" && languageId === "markdown") {
      this.claims.open(uri.toString());
    }
  }
}
