/** The process that rates the turns of a user's game. Its argument is a file with the bundled definition. */
import { readFileSync } from "node:fs";
import type { BundledDefinition } from "../../../game.ts";
import { answerQuestions } from "../../../runtime/advice.ts";
import { openChannel } from "../../../runtime/channel.ts";
import { loadRules } from "../referee/load-rules.ts";
import { Forecaster } from "./forecast.ts";
import { ratedRules } from "./rated-rules.ts";

const channel = openChannel();
const definition: BundledDefinition = JSON.parse(readFileSync(process.argv[2], "utf8"));
const rules = loadRules(definition);
let forecaster: Forecaster<unknown, unknown> | undefined;
answerQuestions(channel, (question) => {
  forecaster ??= new Forecaster(rules, ratedRules(rules));
  return forecaster.answer(question);
});
