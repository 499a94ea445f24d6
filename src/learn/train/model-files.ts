/** The project's model, and the one that an unfinished training left. */
import { createHash } from "node:crypto";
import { existsSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import * as v from "valibot";
import { InputError } from "../../game.ts";
import type { Project } from "../../project/project.ts";
import { readText } from "../../runtime/edited-files.ts";
import { writeWhole } from "../../system/atomic.ts";

/** Twice the largest model, as an editor may save it as UTF-16. */
const MAX_BYTES = 4 * 2 ** 20;
const CHECKPOINT_VERSION = 1;

const CheckpointSchema = v.object({
  version: v.literal(CHECKPOINT_VERSION),
  /** The hash of the project's model at the time. Once that is replaced, the checkpoint is out of date. */
  base: v.string(),
  model: v.unknown(),
});

function readJson(file: string): unknown {
  if (!existsSync(file)) return undefined;
  const fix = "Restore it, or delete it and run: npm run train";
  if (statSync(file).size > MAX_BYTES) throw new InputError(`${file} is too large to be a model. ${fix}`);
  try {
    return JSON.parse(readText(file));
  } catch {
    throw new InputError(`${file} is damaged: it is not whole JSON. ${fix}`);
  }
}

const writeJson = (file: string, value: unknown): Promise<void> =>
  writeWhole(file, [Buffer.from(`${JSON.stringify(value, null, 2)}\n`)]);

export const modelFileOf = ({ entry }: Project): string => join(dirname(entry), "model.json");

export class ModelFiles {
  readonly modelFile: string;
  readonly checkpointFile: string;
  /** Undefined if the project has none. */
  readonly model: unknown;
  private readonly base: string;

  constructor(project: Project) {
    this.modelFile = modelFileOf(project);
    this.checkpointFile = join(project.folder, "results", "training.json");
    this.model = readJson(this.modelFile);
    this.base = createHash("sha256")
      .update(JSON.stringify(this.model ?? null))
      .digest("hex");
  }

  /** The model to go on from, if an earlier run left one. */
  readCheckpoint(): unknown {
    const json = readJson(this.checkpointFile);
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
