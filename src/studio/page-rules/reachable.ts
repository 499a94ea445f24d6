/**
 * Cuts a bundle down to what its export needs. A bundler keeps all that might have a side effect, which a table of
 * weights that is filled as it loads does. esbuild gives no local name that of a top-level one, so names are enough.
 */
import type { AnyNode, Node, Program } from "acorn";
import { base, make, recursive } from "acorn-walk";

const MUTATORS = new Set(
  "push unshift pop shift splice sort reverse fill copyWithin set add delete clear".split(" "),
);
/** Called by the language, under no name that the code shows. */
const IMPLICIT = new Set(["constructor", "toString", "valueOf", "toJSON", "next", "return"]);

/** A part of the code that is kept or cut whole. */
interface Part {
  readonly node: Node;
  /** The variables that it names, and the fields, as ".field". A variable that is not only read by field is also "name!". */
  readonly uses: ReadonlySet<string>;
  isNeeded(used: ReadonlySet<string>): boolean;
}

export function keyOf(node: AnyNode): string | undefined {
  if (!("key" in node) || ("computed" in node && node.computed)) return undefined;
  return node.key.type === "Identifier"
    ? node.key.name
    : node.key.type === "Literal"
      ? String(node.key.value)
      : undefined;
}

/** Calls `visit` for each node, and goes into those for which it does not return false. */
export function walk(root: Node, visit: (node: AnyNode) => boolean | undefined): void {
  const visitors = Object.entries(base).map(([type, descend]) => [
    type,
    (node: AnyNode, state: unknown, next: never) =>
      (node.type !== type || visit(node) !== false) && descend?.(node as never, state, next),
  ]);
  const VariablePattern = (node: AnyNode): unknown => visit(node);
  recursive(root, undefined, make({ ...Object.fromEntries(visitors), VariablePattern }));
}

function usesOf(root: Node, cut: ReadonlySet<Node>): Set<string> {
  const uses = new Set<string>();
  const notHandedOn = new Set<Node>();
  walk(root, (node) => {
    if (node !== root && cut.has(node)) return false;
    if (node.type === "Identifier")
      uses.add(node.name).add(notHandedOn.has(node) ? node.name : `${node.name}!`);
    if (node.type === "VariableDeclarator") notHandedOn.add(node.id);
    if (node.type === "ThisExpression") uses.add("this");
    if (node.type === "ObjectPattern")
      for (const property of node.properties) uses.add(`.${keyOf(property)}`);
    if (node.type === "Literal" && typeof node.value === "string") uses.add(`.${node.value}`);
    if (node.type === "MemberExpression" && !node.computed && node.property.type === "Identifier") {
      uses.add(`.${node.property.name}`);
      notHandedOn.add(node.object);
    }
    return true;
  });
  return uses;
}

function rootName(node: AnyNode): string | undefined {
  if (node.type === "MemberExpression") return rootName(node.object);
  return node.type === "Identifier" ? node.name : undefined;
}

/** What a statement changes, in the functions that it names too. Undefined stands for something that has no top-level name. */
function changesOf(root: Node, declared: ReadonlyMap<string, AnyNode>): Set<string | undefined> {
  const changes = new Set<string | undefined>();
  const entered = new Set<Node>();
  const change = (target: AnyNode, isObject = target.type !== "Identifier"): void => {
    const name = rootName(target);
    if (name !== undefined && declared.has(name)) changes.add(name);
    else if (isObject) changes.add(undefined);
  };
  const visit = (node: AnyNode): undefined => {
    if (node.type === "AssignmentExpression") change(node.left);
    if (node.type === "UpdateExpression") change(node.argument);
    if (node.type === "MemberExpression" && !node.computed && MUTATORS.has(rootName(node.property) ?? ""))
      change(node.object, true);
    const value = node.type === "Identifier" ? declared.get(node.name) : undefined;
    if (value?.type.includes("Function") && !entered.has(value)) {
      entered.add(value);
      walk(value, visit);
    }
  };
  walk(root, visit);
  return changes;
}

/** The parts of a class or a plain object that may go by themselves. */
function membersOf(name: string, value: AnyNode, cut: ReadonlySet<Node>): Omit<Part, "uses">[] {
  const isClass = value.type === "ClassDeclaration" || value.type === "ClassExpression";
  const isPlain = value.type === "ObjectExpression" && !usesOf(value, cut).has("this");
  const members: readonly AnyNode[] = isClass ? value.body.body : isPlain ? value.properties : [];
  return members.flatMap((node) => {
    const key = keyOf(node);
    if (key === undefined || IMPLICIT.has(key) || cut.has(node)) return [];
    return {
      node,
      isNeeded: (used) => used.has(name) && (used.has(`.${key}`) || (isPlain && used.has(`${name}!`))),
    };
  });
}

function partsOf({ body }: Program, cut: ReadonlySet<Node>): Part[] {
  const declared = new Map<string, AnyNode>();
  const parts: Omit<Part, "uses">[] = [];
  const declare = (node: AnyNode, id: Node, value: AnyNode): void => {
    const names = [...usesOf(id, cut)].filter((use) => !use.startsWith(".") && !use.endsWith("!"));
    for (const name of names) declared.set(name, value);
    parts.push({ node, isNeeded: (used) => names.some((name) => used.has(name)) });
    if (id.type === "Identifier") parts.push(...membersOf(names[0], value, cut));
  };
  const statements = body.filter((node) => {
    if (node.type === "VariableDeclaration")
      for (const each of node.declarations) declare(each, each.id, each.init ?? each);
    else if (node.type === "FunctionDeclaration" || node.type === "ClassDeclaration")
      declare(node, node.id, node);
    else return true;
    return false;
  });
  const canChange = (name: string): boolean =>
    !/Function|Literal|Binary|Unary/.test(declared.get(name)?.type ?? "Literal");
  for (const node of statements) {
    const uses = [...usesOf(node, cut)];
    const changes = changesOf(node, declared);
    const unnamed = changes.size === 0 || changes.has(undefined) ? uses.filter(canChange) : [];
    const isExport = uses.includes("module") || "directive" in node;
    parts.push({
      node,
      isNeeded: (used) => isExport || [...changes, ...unnamed].some((name) => name && used.has(name)),
    });
  }
  const apart = new Set([...cut, ...parts.map(({ node }) => node)]);
  return parts.map((part) => ({ ...part, uses: usesOf(part.node, apart) }));
}

/** The parts of a CommonJS bundle that its export does not need, once the nodes in `cut` are gone. `fields` are read from outside. */
export function unreachable(program: Program, cut: ReadonlySet<Node>, fields: readonly string[]): Node[] {
  const used = new Set(fields.map((field) => `.${field}`));
  let waiting = partsOf(program, cut);
  for (let count = -1; count !== waiting.length; ) {
    count = waiting.length;
    waiting = waiting.filter((part) => {
      if (!part.isNeeded(used)) return true;
      for (const use of part.uses) used.add(use);
      return false;
    });
  }
  return waiting.map(({ node }) => node);
}
