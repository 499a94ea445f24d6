import { AiClient } from "miracle-kit";

export class Bot extends AiClient {
  override chooseCards(): void {
    this.myArtifacts = ["HolyLight"];
    this.myCreatures = ["Archer", "Swordsman", "VolcanoDragon"];
    this.init();
  }

  play(): void {
    // Read this.map and this.players, then call this.summon, this.move, this.attack and this.use.
    this.endRound();
  }
}
