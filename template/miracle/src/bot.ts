import { type ArtifactName, type DeckCreatureName, SearchBot, type Strategy } from "miracle-kit";
import { createStrategy } from "./strategy.ts";

export class Bot extends SearchBot {
  // The deck. The strategy plays any of the 80.
  override myArtifacts: ArtifactName[] = ["InfernoFlame"];
  override myCreatures: DeckCreatureName[] = ["Archer", "Swordsman", "FrostDragon"];

  createStrategy(): Strategy {
    return createStrategy(this.cards, this.random);
  }
}
