/** The views that a command has: the kit's, and that of the user's own game. */

import { bundleDefinition } from "../bundler/bundle/definition.ts";
import { type BundledDefinition, InputError } from "../game.ts";
import { LOGIC_GAME, loadViews } from "../games/index.ts";
import { view as messagesView } from "../games/saiblo/view/index.ts";
import type { GameView } from "../games/view/game-view.ts";
import { findProject } from "../project/project.ts";
import { printable } from "../system/terminal.ts";

async function definedView(definition: BundledDefinition): Promise<GameView> {
  const [{ loadRules }, { viewOf }] = await Promise.all([
    import("../games/defined/referee/load-rules.ts"),
    import("../games/defined/view/index.ts"),
  ]);
  return { ...viewOf(loadRules(definition)), definition };
}

/** Of the current project. A game that does not load is only warned of, since its messages can still be shown. */
export async function projectViews(): Promise<GameView[]> {
  const project = findProject(".");
  const views = [...(await loadViews()), messagesView];
  try {
    const definition = project?.game === LOGIC_GAME ? await bundleDefinition(project.folder) : undefined;
    return definition ? [await definedView(definition), ...views] : views;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(`warning: ${printable(error.message)}`);
    return views;
  }
}
