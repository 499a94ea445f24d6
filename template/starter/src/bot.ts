import { type ArtifactName, type DeckCreatureName, mapOf, SearchBot, type Strategy } from "miracle-kit";
import { evaluate } from "./evaluate.ts";
import { fillTurn } from "./turn.ts";

/** A SearchBot makes many turns, tries the enemy's replies with alpha-beta, and plays the turn that holds up best. */
export class Bot extends SearchBot {
  override myArtifacts: ArtifactName[] = ["InfernoFlame"];
  override myCreatures: DeckCreatureName[] = ["Archer", "Swordsman", "VolcanoDragon"];

  createStrategy(): Strategy {
    return {
      evaluate: (state) => evaluate(mapOf(state), state.mover),
      fillTurn: (turn, variety) => fillTurn(turn, variety, this.random),
    };
  }
}
