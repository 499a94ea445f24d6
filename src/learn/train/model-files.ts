/** The project's model, the one that an unfinished training left, and the copies of those that were replaced. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { InputError } from "../../game.ts";
import { type Model, parseModel, weightsOf } from "../../network/model.ts";
import { modelFileOf, readModelFile } from "../../project/model-file.ts";
import type { Project } from "../../project/project.ts";
import { writing } from "../../system/files.ts";
import { type Lock, lockFile } from "../../system/lock.ts";
import { removeFile } from "../../system/trees.ts";

const CHECKPOINT_VERSION = 1;
const CHECKPOINT = "training";

const CheckpointSchema = v.object({
  version: v.literal(CHECKPOINT_VERSION),
  /** The hash of the project's model at the time. Once that is replaced, the checkpoint is out of date. */
  base: v.string(),
  model: v.unknown(),
});

const textOf = (json: unknown): string => `${JSON.stringify(json, null, 2)}\n`;

const hashOf = (json: unknown): string =>
  createHash("sha256")
    .update(JSON.stringify(json ?? null))
    .digest("hex");

function wholeModel(json: unknown): Model {
  const model = parseModel(json);
  weightsOf(model);
  return model;
}

/** Every change goes through the lock, so a run that has lost it changes nothing. */
export class ModelFiles {
  readonly checkpointFile: string;
  /** Undefined if the project has none. */
  readonly model: Model | undefined;
  private readonly base: string;

  private constructor(
    readonly modelFile: string,
    private readonly results: string,
    readonly lock: Lock,
  ) {
    this.checkpointFile = join(results, `${CHECKPOINT}.json`);
    const json = readModelFile(modelFile);
    this.model = json === undefined ? undefined : wholeModel(json);
    this.base = hashOf(json);
  }

  static async use<Value>(project: Project, work: (files: ModelFiles) => Promise<Value>): Promise<Value> {
    const results = join(project.folder, "results");
    writing(results, () => mkdirSync(results, { recursive: true }));
    const lock = await lockFile(
      join(results, `${CHECKPOINT}.json`),
      "Wait for that training, or stop it with Ctrl-C.",
    );
    try {
      return await work(new ModelFiles(modelFileOf(project), results, lock));
    } finally {
      lock.release();
    }
  }

  /** The model to go on from, if an earlier run left one. */
  readCheckpoint(): Model | undefined {
    if (!existsSync(this.checkpointFile)) return undefined;
    try {
      const { base, model } = v.parse(CheckpointSchema, readModelFile(this.checkpointFile));
      return base === this.base ? wholeModel(model) : undefined;
    } catch {
      throw new InputError(
        `${this.checkpointFile} is not a training that this kit can go on with. Delete it.`,
      );
    }
  }

  /** Returns the checkpoint's new name, if there is one. */
  setCheckpointAside(): string | undefined {
    if (!existsSync(this.checkpointFile)) return undefined;
    const aside = this.freeName(CHECKPOINT);
    this.lock.check();
    renameSync(this.checkpointFile, aside);
    return aside;
  }

  writeCheckpoint(model: Model): void {
    this.lock.write(this.checkpointFile, textOf({ version: CHECKPOINT_VERSION, base: this.base, model }));
  }

  /** Returns the name of the old model's copy, if there was one. */
  replaceModel(model: Model): string | undefined {
    const { modelFile, lock } = this;
    if (hashOf(readModelFile(modelFile)) !== this.base) {
      throw new InputError(
        `${modelFile} was changed during the training, so it is left alone. The new model is in ${this.checkpointFile}`,
      );
    }
    const copy = this.model && this.freeName("model");
    if (copy) lock.write(copy, readFileSync(modelFile));
    lock.write(modelFile, textOf(model));
    lock.check();
    removeFile(this.checkpointFile);
    return copy;
  }

  private freeName(stem: string): string {
    const name = (count: number): string => join(this.results, `${stem}.old-${count}.json`);
    let count = 1;
    while (existsSync(name(count))) count++;
    return name(count);
  }
}
