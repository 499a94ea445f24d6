import { InputError } from "../../game.ts";
import type { Profile } from "../../games/learn/trainee.ts";
import { firstWeights, widen } from "../../network/first-weights.ts";
import type { Weights } from "../../network/layout.ts";
import { hasSameLayers, type Model, shapeOf, weightsOf } from "../../network/model.ts";
import type { Random } from "../../search/random.ts";
import type { ModelFiles } from "./model-files.ts";

export interface StartOptions {
  /** Begin with weights that know nothing. */
  readonly fresh: boolean;
  readonly width?: number;
  readonly random: Random;
  tell(line: string): void;
}

export interface StartingPoint {
  readonly weights: Weights;
  /** The one that they come from, if any. */
  readonly model?: Model;
}

function weightsFrom(model: Model | undefined, profile: Profile, { width, random }: StartOptions): Weights {
  const { shape, spreads } = profile;
  const weights = model
    ? weightsOf(model, shape)
    : firstWeights(shape, width ?? profile.width, spreads, random);
  if (width !== undefined && width < weights.width)
    throw new InputError(
      `The model has a width of ${weights.width}, and cannot be made narrower. Add --fresh.`,
    );
  const wide =
    width !== undefined && width > weights.width ? widen(weights, width, spreads, random) : weights;
  return { ...wide, scales: { ...profile.scales, ...wide.scales } };
}

/** An unfinished training, else the project's model, else nothing. A training that is not gone on with is set aside. */
export function chooseStart(files: ModelFiles, profile: Profile, options: StartOptions): StartingPoint {
  const checkpoint = options.fresh ? undefined : files.readCheckpoint();
  const candidates = options.fresh ? [] : [checkpoint, files.model];
  const model = candidates.find((each) => each && hasSameLayers(shapeOf(each), profile.shape));
  const weights = weightsFrom(model, profile, options);
  const isResumed = model !== undefined && model === checkpoint;
  const aside = isResumed ? undefined : files.setCheckpointAside();
  if (aside) options.tell(`An earlier training is kept as ${aside}`);
  const source = isResumed ? files.checkpointFile : files.modelFile;
  options.tell(model ? `Going on after ${model.games} games in ${source}` : "Starting from no model");
  const { grid } = weights.shape;
  if (grid)
    options.tell(
      `The features show a board of ${grid.width} by ${grid.height}, so its patterns are learnt too`,
    );
  return { weights, model };
}
