#!/usr/bin/env node
import { Command } from "commander";
import { readKitPackage } from "../system/kit.ts";
import { addAnalyse } from "./analyse.ts";
import { addArena } from "./arena.ts";
import { addBuild } from "./build.ts";
import { addCheck } from "./check.ts";
import { addJudge } from "./judge.ts";
import { addPlay } from "./play.ts";
import { addRerun } from "./rerun.ts";
import { run } from "./run.ts";
import { addSmoke } from "./smoke.ts";
import { addTrain } from "./train.ts";
import { addTune } from "./tune.ts";
import { addView } from "./view.ts";
import { addWorker } from "./worker.ts";

// A command's file declares its flags and imports its library only when run, so that --help stays quick.
const program = new Command("miracle")
  .description("Build, test and rate a contest bot.")
  .version(readKitPackage().version)
  .exitOverride();

for (const add of [
  addBuild,
  addSmoke,
  addJudge,
  addCheck,
  addRerun,
  addView,
  addAnalyse,
  addPlay,
  addArena,
  addTune,
  addTrain,
  addWorker,
])
  add(program);

void run(program);
