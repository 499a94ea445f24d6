/** The project's model, and the one that an unfinished training left. */
import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { modelFileOf, readModelFile } from "../../bundler/model/model-file.ts";
import { InputError } from "../../game.ts";
import type { Project } from "../../project/project.ts";
import { writeWhole } from "../../system/atomic.ts";

const CHECKPOINT_VERSION = 1;

const CheckpointSchema = v.object({
  version: v.literal(CHECKPOINT_VERSION),
  /** The hash of the project's model at the time. Once that is replaced, the checkpoint is out of date. */
  base: v.string(),
  model: v.unknown(),
});

const writeJson = (file: string, value: unknown): Promise<void> =>
  writeWhole(file, [Buffer.from(`${JSON.stringify(value, null, 2)}\n`)]);

export class ModelFiles {
  readonly modelFile: string;
  readonly checkpointFile: string;
  /** Undefined if the project has none. */
  readonly model: unknown;
  private readonly base: string;

  constructor(project: Project) {
    this.modelFile = modelFileOf(project);
    this.checkpointFile = join(project.folder, "results", "training.json");
    this.model = readModelFile(this.modelFile);
    this.base = createHash("sha256")
      .update(JSON.stringify(this.model ?? null))
      .digest("hex");
  }

  /** The model to go on from, if an earlier run left one. */
  readCheckpoint(): unknown {
    const json = readModelFile(this.checkpointFile);
    if (json === undefined) return undefined;
    if (!v.is(CheckpointSchema, json))
      throw new InputError(
        `${this.checkpointFile} is not a training that this kit can go on with. Delete it.`,
      );
    return json.base === this.base ? json.model : undefined;
  }

  writeCheckpoint(model: unknown): Promise<void> {
    return writeJson(this.checkpointFile, { version: CHECKPOINT_VERSION, base: this.base, model });
  }

  async replaceModel(model: unknown): Promise<void> {
    await writeJson(this.modelFile, model);
    rmSync(this.checkpointFile, { force: true });
  }
}
