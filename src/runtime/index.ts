export type { Channel } from "./channel.ts";
export { type Note, note } from "./notes.ts";
export { defineParameters, type Parameter, type TunedValues } from "./parameters.ts";
export { readSettings, type Settings } from "./settings.ts";
