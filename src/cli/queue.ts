import { type Address, forgetPassword, parseAddress } from "../arena/queue/address.ts";
import { InputError } from "../game.ts";

/** Reads a queue's address, and keeps its password from the bots and from the list of processes. */
export function takeAddress(url: string): Address {
  const address = parseAddress(url, process.env);
  forgetPassword(address, process.env);
  process.title = "miracle";
  return address;
}

export async function loadQueue(): Promise<typeof import("../arena/queue/index.ts")> {
  try {
    return await import("../arena/queue/index.ts");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new InputError("The queue needs two more packages. Run: npm install --save-dev bullmq ioredis");
  }
}
