/**
 * Rewrites a bot's modules so that they can run again and again. Every top-level variable is emptied and every
 * statement runs anew, but a function or a class that holds no state is defined only once. Were it new in each game,
 * V8 would meet ever new kinds of objects, and give up making fast code for them.
 */
import { type AnyNode, type Class, type Program, parse, type VariableDeclaration } from "acorn";
import { recursive, simple } from "acorn-walk";

/** What the rewritten code returns. */
export interface Rerunnable {
  /** What the names of the kept functions and classes stand for now. */
  definitions(): unknown[];
  /** Runs the modules from their first line. */
  run(): Promise<void>;
}

/** Whether a name stands for the same thing in every game. */
type IsFixed = (name: string) => boolean;

const lineBreaksOf = (text: string): string => text.replace(/[^\n]+/g, "");

const isLexical = (node: AnyNode): boolean =>
  node.type === "ClassDeclaration" || (node.type === "VariableDeclaration" && node.kind !== "var");

/** What a statement gives its name back to, if it is esbuild's call for that. */
function namedBy(node: AnyNode): AnyNode | undefined {
  if (node.type !== "ExpressionStatement" || node.expression.type !== "CallExpression") return undefined;
  const { callee, arguments: given } = node.expression;
  return callee.type === "Identifier" && callee.name === "__name" ? given[0] : undefined;
}

/** Whether defining it runs no code and makes no static field. */
function isPlainClass({ superClass, body }: Class, isFixed: IsFixed): boolean {
  if (superClass && !(superClass.type === "Identifier" && isFixed(superClass.name))) return false;
  return body.body.every((member) =>
    member.type === "StaticBlock"
      ? member.body.every(namedBy)
      : !member.computed && (member.type === "MethodDefinition" || !member.static),
  );
}

function isDefinition(node: AnyNode | null | undefined, isFixed: IsFixed): boolean {
  if (node?.type === "ClassExpression") return isPlainClass(node, isFixed);
  // The bundler names a function by writing it in an object.
  if (node?.type === "MemberExpression" && node.object.type === "ObjectExpression") {
    const [only, ...others] = node.object.properties;
    const isOne = node.property.type === "Literal" && only?.type === "Property" && others.length === 0;
    return isOne && !only.computed && isDefinition(only.value, isFixed);
  }
  return node?.type === "ArrowFunctionExpression" || node?.type === "FunctionExpression";
}

function namesIn(pattern: AnyNode | null): string[] {
  if (pattern?.type === "Identifier") return [pattern.name];
  if (pattern?.type === "ObjectPattern") return pattern.properties.flatMap(namesIn);
  if (pattern?.type === "ArrayPattern") return pattern.elements.flatMap(namesIn);
  if (pattern?.type === "Property") return namesIn(pattern.value);
  if (pattern?.type === "RestElement") return namesIn(pattern.argument);
  return pattern?.type === "AssignmentPattern" ? namesIn(pattern.left) : [];
}

/** The names of the variables outside all functions, and `code` with their declarations made assignments. */
function withoutVariables(code: string, program: Program): { names: Set<string>; code: string } {
  const names = new Set<string>();
  const parts: string[] = [];
  let done = 0;
  const skip = (): void => {};
  const declare = ({ kind, start, declarations }: VariableDeclaration): void => {
    if (kind !== "var") return;
    for (const name of declarations.flatMap(({ id }) => namesIn(id))) names.add(name);
    // A statement cannot start with a pattern's brace.
    parts.push(code.slice(done, start), declarations[0].init ? "0, " : "   ");
    done = start + "var".length;
  };
  recursive(program, undefined, {
    VariableDeclaration: declare,
    Function: skip,
    Class: skip,
    Expression: skip,
  });
  return { names, code: parts.join("") + code.slice(done) };
}

/**
 * The body of a function that returns a `Rerunnable`. It has the lines of `code` twice, each in its place: first the
 * definitions, then the rest.
 */
export function makeRerunnable(code: string): string {
  const program = parse(code, { ecmaVersion: "latest", allowAwaitOutsideFunction: true });
  const { names, code: assigning } = withoutVariables(code, program);
  const assigned = new Set<string>();
  simple(program, {
    AssignmentExpression: ({ left }) => left.type === "Identifier" && assigned.add(left.name),
  });
  const [functions, kept]: string[][] = [[], []];
  const isFixed: IsFixed = (name) => !assigned.has(name) && (!names.has(name) || kept.includes(name));

  /** What a game runs in place of a statement that runs only once. */
  const standInFor = (node: Program["body"][number]): string | undefined => {
    if (node.type === "FunctionDeclaration") {
      functions.push(node.id.name);
      return "";
    }
    const named = namedBy(node);
    if (named?.type === "Identifier" && functions.includes(named.name)) return "";
    if (node.type !== "VariableDeclaration") return undefined;
    const [{ id, init }, ...others] = node.declarations;
    if (
      id.type !== "Identifier" ||
      others.length > 0 ||
      kept.includes(id.name) ||
      !isDefinition(init, isFixed)
    )
      return undefined;
    return `${id.name} = __kept[${kept.push(id.name) - 1}];`;
  };

  let [once, eachGame, done] = ["", "", 0];
  // A definition could not see a name that esbuild has left in a block's scope, as it does beside `eval`.
  for (const node of program.body.some(isLexical) ? [] : program.body) {
    const standIn = standInFor(node);
    if (standIn === undefined) continue;
    const text = code.slice(node.start, node.end);
    once += lineBreaksOf(code.slice(done, node.start)) + text;
    eachGame += assigning.slice(done, node.start) + standIn + lineBreaksOf(text);
    done = node.end;
  }
  once += lineBreaksOf(code.slice(done));
  eachGame += assigning.slice(done);
  const emptied = [...names].map((name) => `${name} = undefined;`).join("");
  return `var ${["__kept", ...names]}; ${once}
__kept = [${kept}]; return { definitions: () => [${[...functions, "...__kept"]}], async run() { ${emptied}${eachGame}
} };`;
}
