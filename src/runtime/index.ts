export { type Channel, openChannel } from "./channel.ts";
export { TurnClock } from "./clock.ts";
export { readDataFile } from "./edited-files.ts";
export { type Note, note } from "./notes.ts";
export { defineParameters, type Parameter, type TunedValues } from "./parameters.ts";
export { readSettings, type Settings } from "./settings.ts";
export { runTurn } from "./turn.ts";
