/** The process that rates the turns of a user's game. Its argument is a file with the bundled definition. */
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type BundledDefinition, InputError } from "../../../game.ts";
import { answerQuestions } from "../../../runtime/advice.ts";
import { openChannel } from "../../../runtime/channel.ts";
import { withModel } from "../learn/with-model.ts";
import { loadRules } from "../referee/load-rules.ts";
import type { Definition } from "../rules/definition.ts";
import { Forecaster } from "./forecast.ts";
import { ratedRules } from "./rated-rules.ts";

const channel = openChannel();
const definition: BundledDefinition = JSON.parse(readFileSync(process.argv[2], "utf8"));
const rules = loadRules(definition);

/** A model that is damaged or was trained for other features is left out. The bot itself says so. */
function learnt(): Definition | undefined {
  try {
    const found = withModel(rules.definition, join(dirname(definition.file ?? "."), "model.json"));
    return found === rules.definition ? undefined : found;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

let forecaster: Forecaster<unknown, unknown> | undefined;
answerQuestions(channel, (question) => {
  forecaster ??= new Forecaster(rules, ratedRules(rules, learnt()));
  return forecaster.answer(question);
});
