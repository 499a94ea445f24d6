export { type Channel, openChannel } from "./channel.ts";
export { TurnClock } from "./clock.ts";
export { readDataFile } from "./data.ts";
export { type Note, note } from "./notes.ts";
export { defineParameters, type Parameter, type TunedValues } from "./parameters.ts";
export { readSettings, type Settings } from "./settings.ts";
export { runTurn, type Turn } from "./turn.ts";
