/** Finds the proxy for a download. Node's own fetch ignores every setting. */
import crossSpawn from "cross-spawn";
import { type Dispatcher, EnvHttpProxyAgent } from "undici";

export interface Setting {
  readonly value: string;
  /** Where the user set it. A message never shows the value, which may hold a password. */
  readonly source: string;
}

export interface Route {
  readonly proxy?: Setting;
  /** The hosts that are reached without it. */
  readonly noProxy?: Setting;
}

/** An empty variable counts as none. */
function fromEnvironment(names: readonly string[]): Setting | undefined {
  const source = names
    .flatMap((name) => [name, name.toUpperCase()])
    .find((name) => process.env[name]?.trim());
  return source === undefined ? undefined : { value: String(process.env[source]).trim(), source };
}

/** The answer is the last line, since a script that stands for npm may print its own before it. */
function askNpm(key: string): string | undefined {
  const { stdout } = crossSpawn.sync("npm", ["config", "get", key], { encoding: "utf8", windowsHide: true });
  return stdout?.split("\n").at(-2)?.trim();
}

/** `npm run` hands its settings on as variables. A command that was started otherwise has to ask. */
function fromNpm(key: string): Setting | undefined {
  const value = fromEnvironment([`npm_config_${key.replace("-", "_")}`])?.value ?? askNpm(key);
  const isSet = value && !["null", "undefined", "false"].includes(value);
  return isSet ? { value, source: `npm's setting "${key}"` } : undefined;
}

export function routeTo(url: string): Route {
  const variables = [...(url.startsWith("https:") ? ["https_proxy"] : []), "http_proxy", "all_proxy"];
  const own = fromEnvironment(variables);
  const proxy = own ?? fromNpm("https-proxy") ?? fromNpm("proxy");
  return {
    proxy,
    noProxy: fromEnvironment(["no_proxy"]) ?? (proxy && !own ? fromNpm("noproxy") : undefined),
  };
}

export function dispatcherOf({ proxy, noProxy }: Route): Dispatcher {
  // As in curl, an address with no scheme is http, and only https goes through a tunnel.
  const address = proxy?.value.replace(/^(?!\w+:\/\/)/, "http://").replace(/^socks5h:/, "socks5:") ?? "";
  return new EnvHttpProxyAgent({
    httpProxy: address,
    httpsProxy: address,
    noProxy: noProxy?.value ?? "",
    proxyTunnel: false,
  });
}
