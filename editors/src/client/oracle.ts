// The page's and the plugin's end of the protocol. It owns the worker that the engine runs in.

import engine from "built:engine";
import workerSource from "built:worker";
import type {
  ApplyWorkspaceEditParams,
  Diagnostic,
  InitializeResult,
  PublishDiagnosticsParams,
  ShowMessageParams,
  WorkspaceEdit,
} from "vscode-languageserver-protocol";
import type { Claims } from "../claims/claims";
import { changeIn, MIRROR, MIRROR_FOLDER, UNSAVED, type Unsaved } from "../common/protocol";
import type { Status } from "../common/wording";

/** The program that the editors are in. */
export interface Host {
  /** Reads every note and settings file, by path. */
  readNotes(): Promise<Record<string, string>>;
  showStatus(status: Status): void;
  showMessage(message: string): void;
  /** Called when the sheets may have changed. */
  refreshPanel(): void;
}

export interface OpenNote {
  /** Makes the edit, unless it is for an older text. */
  apply(edit: WorkspaceEdit): boolean;
  underline(diagnostics: Diagnostic[], version: number | undefined): void;
}

interface Message {
  id?: number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

const ROOT = `file://${MIRROR_FOLDER}`;
const SLOW_MILLISECONDS = 3000;
const START = {
  processId: null,
  workspaceFolders: [{ uri: ROOT, name: "notes" }],
  capabilities: {
    workspace: { applyEdit: true, workspaceEdit: { documentChanges: true } },
    textDocument: { codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } } },
  },
};

export function uriOf(path: string): string {
  return `${ROOT}/${path.split("/").map(encodeURIComponent).join("/")}`;
}

export function pathOf(uri: string): string {
  return decodeURIComponent(uri.slice(ROOT.length + 1));
}

export class Oracle {
  readonly notes = new Map<string, OpenNote>();
  /** What the bits of a token's modifiers stand for. */
  roles: string[] = [];
  status?: Status;
  /** Set where a watcher may run beside us. */
  claims?: Claims;
  private worker?: Worker;
  /** What waits until the worker has the notes. */
  private unsent?: Message[] = [];
  private readonly replies = new Map<number, (result: unknown) => void>();
  private requestCount = 0;
  private slowTimer?: number;

  constructor(private readonly host: Host) {}

  /** Starts the engine, the first time. Messages may be sent at once, and are dealt with in order. */
  start(): void {
    if (!this.status) {
      this.setStatus("starting");
      this.load().catch((error: unknown) => this.fail(error));
    }
  }

  stop(): void {
    this.worker?.terminate();
    void this.claims?.end();
    window.clearTimeout(this.slowTimer);
  }

  /** Tells the engine of notes that were saved. One that is gone is null. */
  mirror(notes: Record<string, string | null>): void {
    this.notify(MIRROR, notes);
  }

  notify(method: string, params: object): void {
    this.send({ method, params });
  }

  /** Resolves to null if the request or the engine fails. */
  request<Result>(method: string, params: object): Promise<Result | null> {
    if (!this.status || this.status === "failed") {
      return Promise.resolve(null);
    }
    const id = ++this.requestCount;
    this.send({ id, method, params });
    this.slowTimer ??= window.setTimeout(() => this.status === "ready" && this.setStatus("slow"), SLOW_MILLISECONDS);
    return new Promise((resolve) => this.replies.set(id, resolve as (result: unknown) => void));
  }

  private async load(): Promise<void> {
    // A page opened from a file may start a worker from no other kind of URL.
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(workerSource)}`, { type: "module" });
    this.worker = worker;
    worker.onerror = (event) => this.fail(event.message);
    worker.onmessage = (event: MessageEvent<Message>) => this.receive(event.data);
    worker.postMessage(engine);
    const started = this.request<InitializeResult>("initialize", START).then((result) => {
      this.roles = result?.capabilities.semanticTokensProvider?.legend.tokenModifiers ?? [];
    });
    worker.postMessage({ method: MIRROR, params: await this.host.readNotes() });
    this.unsent?.forEach((message) => worker.postMessage(message));
    this.unsent = undefined;
    await started;
  }

  private send(message: Message): void {
    if (this.unsent && this.status === "starting") {
      this.unsent.push(message);
    } else {
      this.worker?.postMessage(message);
    }
  }

  private receive({ id, method, params, result, error }: Message): void {
    if (method === "workspace/applyEdit") {
      const { edit } = params as ApplyWorkspaceEditParams;
      const applied = this.notes.get(changeIn(edit).textDocument.uri)?.apply(edit) ?? false;
      this.send({ id, result: { applied } });
    } else if (method === "textDocument/publishDiagnostics") {
      const { uri, diagnostics, version } = params as PublishDiagnosticsParams;
      this.notes.get(uri)?.underline(diagnostics, version);
      this.host.refreshPanel();
    } else if (method === "window/showMessage") {
      this.host.showMessage((params as ShowMessageParams).message);
    } else if (method === UNSAVED) {
      this.claims?.setUnsaved(params as Unsaved);
    } else if (id !== undefined) {
      this.replied(id, result, error?.message);
    }
  }

  private replied(id: number, result: unknown, error: string | undefined): void {
    window.clearTimeout(this.slowTimer);
    this.slowTimer = undefined;
    this.setStatus("ready");
    if (error) {
      this.host.showMessage(error);
    }
    this.replies.get(id)?.(result ?? null);
    this.replies.delete(id);
  }

  private fail(why: unknown): void {
    console.error(why);
    this.stop();
    this.setStatus("failed");
    this.replies.forEach((resolve) => resolve(null));
    this.replies.clear();
  }

  private setStatus(status: Status): void {
    if (status !== this.status && this.status !== "failed") {
      this.status = status;
      this.host.showStatus(status);
    }
  }
}
