#!/usr/bin/env node
import { Command } from "commander";
import { run } from "./run.ts";

// A command's file declares its flags and imports its library only when run, so that --help stays quick.
const program = new Command("miracle").description("Build, test and rate a contest bot.").exitOverride();

await run(program);
