// Keeps a watcher off the notes that are open here, and trades unsaved entries with other editors, so that no number
// is used twice. `disk/editor_claims.py` describes the files. This needs Node, so a phone and the page have none of it.

import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import type { Unsaved } from "../common/protocol";
import { stateFolder } from "./state-folder";

const RENEW_MILLISECONDS = 2000;
const LAPSE_MILLISECONDS = 10_000;
// A lapsed claim may be a suspended server's, which only the installed command can tell.
const CLEAR_AWAY_MILLISECONDS = 7 * 24 * 3_600_000;

export interface Claimant {
  pathOf(uri: string): string;
  /** Returns undefined for a file that the engine cannot see. */
  uriOf(path: string): string | undefined;
  /** Called when the unsaved entries of other editors have changed. */
  tellEngine(elsewhere: Unsaved[]): void;
}

/** Returns the name of a file within `folder`, with slashes, if it is there. */
export function nameIn(folder: string, path: string): string | undefined {
  const name = relative(folder, path);
  return name.startsWith(`..${sep}`) || isAbsolute(name) ? undefined : name.replaceAll(sep, "/");
}

export class Claims {
  /** The unsaved entries of other editors. */
  elsewhere: Unsaved[] = [];
  private readonly folder = join(stateFolder(), "editors");
  private readonly file = join(this.folder, `${Math.random().toString(36).slice(2)}.json`);
  /** The unsaved entries of each open note, by its URI. */
  private readonly notes = new Map<string, string[]>();
  private readonly timer = setInterval(() => this.keepUp(), RENEW_MILLISECONDS);
  private written = "";
  private work = Promise.resolve();
  private hasEnded = false;

  constructor(private readonly claimant: Claimant) {}

  open(uri: string): void {
    if (!this.hasEnded) {
      this.notes.set(uri, []);
      this.keepUp();
    }
  }

  setUnsaved({ uri, entries }: Unsaved): void {
    if (this.notes.has(uri)) {
      this.notes.set(uri, entries);
      this.keepUp();
    }
  }

  close(uri: string): void {
    if (this.notes.delete(uri)) {
      this.keepUp();
    }
  }

  /** Gives all notes back to the watcher, for good. */
  end(): Promise<void> {
    this.hasEnded = true;
    clearInterval(this.timer);
    this.notes.clear();
    this.keepUp();
    return this.work;
  }

  /** A failure is tried again at the next renewal. If the state folder is closed, no watcher can write either. */
  private keepUp(): void {
    this.work = this.work
      .then(() => this.write())
      .then(() => this.readOthers())
      .catch(() => undefined);
  }

  private async write(): Promise<void> {
    const paths = [...this.notes].map(([uri, entries]) => [this.claimant.pathOf(uri), entries]);
    const text = paths.length ? JSON.stringify(Object.fromEntries(paths)) : "";
    if (text === this.written && (!text || (await this.renew()))) {
      return;
    }
    if (text) {
      // Put in place whole, since others may be reading it.
      const draft = this.file.replace(/json$/, "draft");
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      await writeFile(draft, text);
      await rename(draft, this.file);
    } else {
      await rm(this.file, { force: true });
    }
    this.written = text;
  }

  /** Resolves to false if the file is gone, as when it lapsed while the computer slept. */
  private renew(): Promise<boolean> {
    const seconds = Date.now() / 1000;
    return utimes(this.file, seconds, seconds).then(
      () => true,
      () => false,
    );
  }

  private async readOthers(): Promise<void> {
    if (!this.notes.size) {
      return;
    }
    const files = (await readdir(this.folder)).map((name) => join(this.folder, name));
    const others = files.filter((file) => file.endsWith(".json") && file !== this.file);
    const elsewhere = (await Promise.all(others.map((file) => this.unsavedIn(file).catch(() => [])))).flat();
    if (JSON.stringify(elsewhere) !== JSON.stringify(this.elsewhere)) {
      this.elsewhere = elsewhere;
      this.claimant.tellEngine(elsewhere);
    }
  }

  private async unsavedIn(file: string): Promise<Unsaved[]> {
    const age = Math.abs(Date.now() - (await stat(file)).mtimeMs);
    if (age > CLEAR_AWAY_MILLISECONDS) {
      await rm(file);
    }
    if (age > LAPSE_MILLISECONDS) {
      return [];
    }
    const notes = JSON.parse(await readFile(file, "utf8")) as Record<string, string[]>;
    return Object.entries(notes).flatMap(([path, entries]) => {
      const uri = this.claimant.uriOf(path);
      return uri && entries.length ? [{ uri, entries }] : [];
    });
  }
}
