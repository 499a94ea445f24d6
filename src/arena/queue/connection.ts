import { Redis } from "ioredis";
import { InputError } from "../../game.ts";
import { type Address, openRedisError } from "./address.ts";

const CONNECT_LIMIT_MS = 4000;
const RECONNECT_MS = 500;

/** A command that Redis turned down, as the user should hear of it. Undefined for any other error. */
export function refusalOf(error: unknown): InputError | undefined {
  // A transaction names its cause only among the errors of its commands.
  const { name, message, previousErrors } = error as Error & { previousErrors?: Error[] };
  if (name !== "ReplyError") return undefined;
  // The rest can repeat the command's arguments.
  const [reply] = (previousErrors?.[0]?.message ?? message).split(/\.? script: |, with args|\.?$/);
  const fix = reply.includes("OOM")
    ? "It is full: raise its maxmemory, or free some."
    : "The queue needs a Redis that lets this user write and run scripts.";
  return new InputError(`Redis refused a command: ${reply}. ${fix}`);
}

/** A ready client, or a quick InputError. Once made, it reconnects for ever and holds commands meanwhile. */
export async function connect(
  { isTls, label, ...server }: Address,
  tell: (line: string) => void,
): Promise<Redis> {
  const redis = new Redis({
    ...server,
    tls: isTls ? {} : undefined,
    retryStrategy: () => RECONNECT_MS,
    maxRetriesPerRequest: null,
    disconnectTimeout: 0,
  });
  let limit: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      // The listener stays: without one, ioredis prints each later failure with its command's arguments.
      redis.once("ready", resolve).on("error", reject);
      limit = setTimeout(reject, CONNECT_LIMIT_MS, new Error("it does not answer"));
    });
  } catch (error) {
    redis.disconnect();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new InputError(
      `Cannot use Redis at ${label}: ${message || code}. Check that it runs, and its address and password.`,
      { cause: message },
    );
  } finally {
    clearTimeout(limit);
  }

  let isLost = false;
  redis.on("reconnecting", () => {
    if (!isLost) tell(`Lost Redis at ${label}; trying again.`);
    isLost = true;
  });
  redis.on("ready", () => {
    isLost = false;
    tell("Redis is back.");
  });
  return redis;
}

/** A password in the address protects nothing unless the server demands one. */
export async function checkLocked(address: Address): Promise<void> {
  const stranger = { ...address, username: undefined, password: undefined };
  try {
    (await connect(stranger, () => {})).disconnect();
  } catch (error) {
    if (String((error as Error).cause).startsWith("NOAUTH")) return;
    throw error;
  }
  throw openRedisError(address);
}
