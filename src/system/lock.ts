import { lock } from "proper-lockfile";
import { InputError } from "../game.ts";

/** How long the lock of a killed run lasts. */
const STALE_MS = 3000;
const WAIT_MS = 200;

/** Keeps other runs from `path`, whose folder must exist, and returns the way to let go. `fix` ends its errors. */
export async function takeLock(
  path: string,
  fix: string,
  onLost = (): void => {},
): Promise<() => Promise<void>> {
  const retries = { retries: (1.5 * STALE_MS) / WAIT_MS, factor: 1, minTimeout: WAIT_MS };
  let isLost = false;
  const onCompromised = (): void => {
    isLost = true;
    onLost();
  };
  try {
    const release = await lock(path, { realpath: false, stale: STALE_MS, retries, onCompromised });
    return async () => (isLost ? undefined : release());
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === "ELOCKED" ? "is in use by another run" : `cannot be locked (${message})`;
    throw new InputError(`${path} ${cause}. ${fix}`);
  }
}
