/** The project's model, and the one that an unfinished training left. */
import { createHash } from "node:crypto";
import { existsSync, renameSync, rmSync } from "node:fs";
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

const hashOf = (model: unknown): string =>
  createHash("sha256")
    .update(JSON.stringify(model ?? null))
    .digest("hex");

export const checkpointFileOf = ({ folder }: Project): string => join(folder, "results", "training.json");

export class ModelFiles {
  readonly modelFile: string;
  readonly checkpointFile: string;
  /** Undefined if the project has none. */
  readonly model: unknown;
  private readonly base: string;

  constructor(project: Project) {
    this.modelFile = modelFileOf(project);
    this.checkpointFile = checkpointFileOf(project);
    this.model = readModelFile(this.modelFile);
    this.base = hashOf(this.model);
  }

  /** The model to go on from, if an earlier run left one. One that is not gone on with is set aside. */
  takeCheckpoint(isFresh: boolean, tell: (line: string) => void): unknown {
    if (!existsSync(this.checkpointFile)) return undefined;
    if (!isFresh) {
      const json = readModelFile(this.checkpointFile);
      if (!v.is(CheckpointSchema, json)) throw this.badCheckpoint();
      if (json.base === this.base) return json.model;
    }
    const aside = (count: number): string => this.checkpointFile.replace(/\.json$/, `.old-${count}.json`);
    let count = 1;
    while (existsSync(aside(count))) count++;
    renameSync(this.checkpointFile, aside(count));
    tell(`An earlier training is kept as ${aside(count)}`);
    return undefined;
  }

  badCheckpoint(): InputError {
    return new InputError(
      `${this.checkpointFile} is not a training that this kit can go on with. Delete it.`,
    );
  }

  writeCheckpoint(model: unknown): Promise<void> {
    return writeJson(this.checkpointFile, { version: CHECKPOINT_VERSION, base: this.base, model });
  }

  async replaceModel(model: unknown): Promise<void> {
    if (hashOf(readModelFile(this.modelFile)) !== this.base) {
      throw new InputError(
        `${this.modelFile} was changed during the training, so it is left alone. The new model is in ${this.checkpointFile}`,
      );
    }
    await writeJson(this.modelFile, model);
    rmSync(this.checkpointFile, { force: true });
  }
}
