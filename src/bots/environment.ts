/** Which of the user's environment variables a bot gets. */

/** What finds programs and a temporary folder, and on Windows the system and the user's Python packages. */
const NEEDED = /^(PATH|PATHEXT|LANG|TMPDIR|TEMP|TMP|SYSTEMROOT|WINDIR|COMSPEC|APPDATA|LOCALAPPDATA)$/i;
const QUEUE_VARIABLE = /^MIRACLE_QUEUE/i;
/** npm copies the text of the running script into the environment, with any address in it. */
const QUEUE_LOGIN = /rediss?:\/\/[^\s/]*@/i;

/** For somebody else's code, which on the server would get nothing of the user's either. */
export function minimalEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => NEEDED.test(name)));
}

export function withoutQueuePassword(environment: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(environment).filter(
      ([name, value = ""]) => !QUEUE_VARIABLE.test(name) && !QUEUE_LOGIN.test(value),
    ),
  );
}

/** For a logic and its bots. Official ones have stray prints that are harmless only inside Python's buffer. */
export function logicEnvironment(): NodeJS.ProcessEnv {
  const entries = Object.entries(withoutQueuePassword(process.env));
  return Object.fromEntries(entries.filter(([name]) => !/^PYTHON(UNBUFFERED|PATH)$/i.test(name)));
}
