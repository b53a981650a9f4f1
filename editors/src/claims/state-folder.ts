import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { env, platform } from "node:process";

/** Returns the folder that the installed command keeps its state in: see `disk/storage/_state.py`. */
export function stateFolder(): string {
  return env.JOURNAL_ORACLE_STATE ? resolve(env.JOURNAL_ORACLE_STATE) : join(systemsFolder(), "journal-oracle");
}

function systemsFolder(): string {
  if (platform === "win32") {
    return env.LOCALAPPDATA || join(homedir(), "AppData", "Local");
  }
  const usual = platform === "darwin" ? "Library/Application Support" : ".local/state";
  // A Flatpak is given a folder of its own, which no watcher looks in.
  const chosen = env.FLATPAK_ID ? env.HOST_XDG_STATE_HOME : env.XDG_STATE_HOME;
  return chosen || join(homedir(), usual);
}
