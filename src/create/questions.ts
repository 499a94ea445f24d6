import { cancel, select, text } from "@clack/prompts";
import { checkVacant } from "./create.ts";
import type { Template } from "./templates.ts";

const DEFAULT_FOLDER = "my-bot";
const INTERRUPTED = 130;

function answerOf(answer: string | symbol): string {
  if (typeof answer === "string") return answer;
  cancel("Nothing was made.");
  process.exit(INTERRUPTED);
}

function objectionTo(folder: string | undefined): string | undefined {
  try {
    checkVacant(folder || DEFAULT_FOLDER);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

export async function askFolder(): Promise<string> {
  const message = "Which folder should the project go in?";
  return answerOf(
    await text({ message, placeholder: DEFAULT_FOLDER, defaultValue: DEFAULT_FOLDER, validate: objectionTo }),
  );
}

export async function askTemplate(templates: readonly Template[]): Promise<string> {
  const options = templates.map(({ name, description }) => ({ value: name, hint: description }));
  return answerOf(await select({ message: "Which template?", options }));
}
