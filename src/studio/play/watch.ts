import { type ChokidarOptions, watch } from "chokidar";

/** An editor may save in several writes, and the watcher reports only the first of those in 50 ms. */
const SETTLE_MS = 60;

export interface Watcher {
  close(): Promise<void>;
}

/** Calls `onEdit` once a file has been saved. Resolves when no edit can be missed. */
export async function watchEdits(
  path: string,
  options: ChokidarOptions,
  onEdit: () => void,
): Promise<Watcher> {
  let settling: NodeJS.Timeout | undefined;
  const watcher = watch(path, { ...options, ignoreInitial: true });
  watcher.on("error", (error) => console.error(`warning: edits may go unseen (${error}).`));
  watcher.on("all", (event) => {
    if (event.endsWith("Dir")) return;
    clearTimeout(settling);
    settling = setTimeout(onEdit, SETTLE_MS);
  });
  await new Promise<void>((resolve) => watcher.once("ready", resolve));
  return {
    close() {
      clearTimeout(settling);
      return watcher.close();
    },
  };
}
