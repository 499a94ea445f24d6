import {
  type ArtifactName,
  type DeckCreatureName,
  LearningBot,
  type Network,
  type Random,
  type TurnMaker,
} from "miracle-kit";
import { features } from "./features.ts";
import model from "./model.json" with { type: "json" };
import { Chooser } from "./turn/chooser.ts";
import { fillTurn } from "./turn/turn.ts";

export class Bot extends LearningBot {
  // The deck. The bot plays any of the 80, and `npm run train` practises this one most.
  override myArtifacts: ArtifactName[] = ["SalamanderShield"];
  override myCreatures: DeckCreatureName[] = ["Archer", "Swordsman", "Priest"];

  readonly features = features;
  readonly model: unknown = model;

  createTurnMaker(network: Network, random: Random): TurnMaker {
    return { fillTurn: (turn, variety) => fillTurn(turn, new Chooser(network, random, variety)) };
  }
}
