/** Makes a bot's text safe to show on a terminal. */
const ESCAPE = "\x1b";
const RESET = `${ESCAPE}[0m`;

/** As ECMA-48 has them: a control sequence, a string such as a window title, a short escape, a lone control. */
const CONTROL = new RegExp(
  [
    "(?:\\x1b\\[|\\x9b)[0-?]*[ -/]*[@-~]",
    "(?:\\x1b[\\]PX^_]|[\\x90\\x98\\x9d-\\x9f])[^\\x07\\x1b\\x9c\\n]*",
    "\\x1b[ -/]*[0-~]",
    "(?![\\n\\t])\\p{Cc}",
  ].join("|"),
  "gu",
);

const isColour = (control: string): boolean => control[0] === ESCAPE && /^.\[[\d;:]*m$/.test(control);

/** Keeps colours, tabs and line breaks, and drops every other control. No colour lasts beyond the text. */
export function printable(text: string): string {
  let lastColour = RESET;
  const kept = text.replace(CONTROL, (control) => {
    if (!isColour(control)) return "";
    lastColour = control;
    return control;
  });
  return lastColour === RESET ? kept : kept.replace(/\n?$/, `${RESET}$&`);
}

/** A path as one word of a command that the user will paste. */
export function shellWord(path: string): string {
  if (/^[\p{L}\p{N}_+./:-]+$/u.test(path)) return path;
  if (process.platform !== "win32") return `'${path.replaceAll("'", "'\\''")}'`;
  // Double quotes suit both cmd and PowerShell, but PowerShell expands $ and ` in them.
  return /[$`]/.test(path) ? `'${path.replaceAll("'", "''")}'` : `"${path}"`;
}
