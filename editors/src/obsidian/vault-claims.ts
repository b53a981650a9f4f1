import { FileSystemAdapter, Platform, type Vault } from "obsidian";
import type { Claims } from "../claims/claims";
import { type Oracle, pathOf, uriOf } from "../client/oracle";
import { UNSAVED_ELSEWHERE } from "../common/protocol";

/** Returns the claims for a vault on a computer. No watcher runs on a phone, which has no Node either. */
export async function claimsFor({ adapter }: Vault, oracle: Oracle): Promise<Claims | undefined> {
  if (!(Platform.isDesktopApp && adapter instanceof FileSystemAdapter)) {
    return undefined;
  }
  const { Claims, nameIn } = await import("../claims/claims");
  return new Claims({
    pathOf: (uri) => adapter.getFullPath(pathOf(uri)),
    uriOf(path) {
      const name = nameIn(adapter.getBasePath(), path);
      return name && uriOf(name);
    },
    tellEngine: (notes) => oracle.notify(UNSAVED_ELSEWHERE, { notes }),
  });
}
