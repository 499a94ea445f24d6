/** Reads what JavaScript hides, with the debugger's help: the variables that a function closes over, and private fields. */
import type { Runtime, Session } from "node:inspector";

interface Properties extends Runtime.GetPropertiesReturnType {
  readonly privateProperties?: readonly Runtime.PropertyDescriptor[];
}

/** Values by name. */
export type Variables = Record<string, unknown>;

export interface Hidden {
  /** Innermost first, and without the global one. */
  readonly scopes: readonly Variables[];
  readonly privateFields: Variables;
  /** What a bound function or a proxy stands for. */
  readonly wrapped: readonly unknown[];
  /** Whether it is a function of Node's or JavaScript's own. */
  readonly isBuiltIn: boolean;
}

const TRAY = "__miracleTray";
const GROUP = "hidden-state";
const WRAPPED = /^\[\[(TargetFunction|BoundThis|BoundArgs|Target|Handler)\]\]$/;

export class HiddenStateReader {
  /** Whether WebAssembly has been loaded, whose variables nothing can read. */
  hasWasm = false;
  private readonly session: Session;
  /** The debugger knows values only by id, so they are passed to it and back on this global. */
  private readonly tray: { value?: unknown } = {};
  private readonly scriptIds = new Set<string>();

  constructor() {
    // Not imported: the Node inside a submission has no debugger, and fails on loading it.
    this.session = new (process.getBuiltinModule("node:inspector").Session)();
    this.session.connect();
    this.session.on("Debugger.scriptParsed", ({ params: { scriptId, url } }) => {
      this.hasWasm ||= url.startsWith("wasm:");
      if (!url.startsWith("node:")) this.scriptIds.add(scriptId);
    });
    this.ask("Debugger.enable");
    this.ask("Debugger.disable");
    Object.defineProperty(globalThis, TRAY, { value: this.tray });
  }

  read(object: object): Hidden {
    this.tray.value = object;
    const expression = `${TRAY}.value`;
    const { result } = this.ask<Runtime.EvaluateReturnType>("Runtime.evaluate", {
      expression,
      objectGroup: GROUP,
    });
    const { internalProperties = [], privateProperties = [] } = this.ask<Properties>(
      "Runtime.getProperties",
      { objectId: result.objectId, ownProperties: true, nonIndexedPropertiesOnly: true },
    );
    const internal = (name: string): Runtime.RemoteObject | undefined =>
      internalProperties.find((property) => property.name === name)?.value;
    const scriptId = internal("[[FunctionLocation]]")?.value.scriptId;
    const isOwn = this.scriptIds.has(scriptId);
    const scopeList = isOwn ? internal("[[Scopes]]") : undefined;
    const scopes = scopeList ? Array.from(this.fetch(scopeList) as { object: Variables }[]) : [];
    const valueIn = ({ value }: { value?: Runtime.RemoteObject }): unknown => value && this.fetch(value);
    const wrapped = internalProperties.filter(({ name }) => WRAPPED.test(name)).map(valueIn);
    const hidden = {
      scopes: scopes.slice(0, -1).map((scope) => scope.object),
      privateFields: Object.fromEntries(privateProperties.map((field) => [field.name, valueIn(field)])),
      wrapped,
      isBuiltIn: typeof object === "function" && !isOwn && wrapped.length === 0,
    };
    this.ask("Runtime.releaseObjectGroup", { objectGroup: GROUP });
    this.tray.value = undefined;
    return hidden;
  }

  private fetch({ objectId, value, unserializableValue }: Runtime.RemoteObject): unknown {
    if (objectId === undefined) return unserializableValue ?? value;
    const functionDeclaration = `function () { "use strict"; ${TRAY}.value = this; }`;
    this.ask("Runtime.callFunctionOn", { objectId, functionDeclaration });
    return this.tray.value;
  }

  /** A session on its own thread answers at once. */
  private ask<Answer>(method: string, parameters?: object): Answer {
    let reply: { error: Error | null; answer?: object } | undefined;
    this.session.post(method, parameters, (error, answer) => {
      reply = { error, answer };
    });
    if (reply?.error) throw reply.error;
    return reply?.answer as Answer;
  }
}
