import { isIPv4 } from "node:net";
import { InputError } from "../../game.ts";
import { PASSWORD_VARIABLE } from "../play/defaults.ts";

const DEFAULT_PORT = 6379;

/** Where a Redis is. The client gets these parts and never the URL, so it cannot read it another way. */
export interface Address {
  readonly host: string;
  readonly port: number;
  readonly db: number;
  readonly username?: string;
  readonly password?: string;
  readonly isTls: boolean;
  /** For messages: it has no password. */
  readonly label: string;
}

export function parseAddress(text: string, environment: NodeJS.ProcessEnv): Address {
  try {
    const { protocol, host, hostname, port, pathname, search, hash, username, password } = new URL(text);
    if (/^rediss?:$/.test(protocol) && hostname && /^(\/\d*)?$/.test(pathname) && !search && !hash) {
      return {
        host: hostname.replace(/^\[|\]$/g, "").toLowerCase(),
        port: Number(port || DEFAULT_PORT),
        db: Number(pathname.slice(1)),
        username: decodeURIComponent(username) || undefined,
        password: decodeURIComponent(password) || environment[PASSWORD_VARIABLE] || undefined,
        isTls: protocol === "rediss:",
        label: `${protocol}//${host}${pathname}`,
      };
    }
  } catch {
    // Neither this error nor ours may show the text, which can hold a password.
  }
  throw new InputError(
    "The queue's address must have the form redis://[[user]:password@]host[:port][/db], or rediss:// for TLS. " +
      `Percent-encode the password, or put it in ${PASSWORD_VARIABLE}.`,
  );
}

export function isLoopback({ host }: Address): boolean {
  return host === "localhost" || host === "::1" || (isIPv4(host) && host.startsWith("127."));
}

export function openRedisError({ label }: Address): InputError {
  return new InputError(
    `${label} is not on this machine and has no password, so anyone who can reach it could run code here. ` +
      `Set requirepass in Redis and put the password in ${PASSWORD_VARIABLE}, or pass --trust-network.`,
  );
}

/** A worker runs whatever is on its queue. This looks only at the address, and connects to nothing. */
export function checkGuarded(address: Address): void {
  if (!isLoopback(address) && !address.password) throw openRedisError(address);
}

/** Removes the password from the environment that bots will inherit, also where a URL in it has one. */
export function forgetPassword({ password }: Address, environment: NodeJS.ProcessEnv): void {
  delete environment[PASSWORD_VARIABLE];
  for (const [name, value = ""] of Object.entries(environment)) {
    if (value === password || /rediss?:\/\/\S*@/i.test(value)) delete environment[name];
  }
}
