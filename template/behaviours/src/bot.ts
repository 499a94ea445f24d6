import {
  AiClient,
  Behaviours,
  cubeDistance,
  cubeNeighbor,
  type Orders,
  type Pos,
  type Unit,
} from "miracle-kit";

/** The army gathers at its barrack until it is worth this much mana, and then marches. */
const PUSH_STRENGTH = 40;

export class Bot extends AiClient {
  private readonly army = new Behaviours(this);

  override chooseCards(): void {
    this.myArtifacts = ["InfernoFlame"];
    this.myCreatures = ["Archer", "Swordsman", "VolcanoDragon"];
    this.init();
  }

  play(): void {
    this.burn();
    const units = this.getUnitsByCamp(this.myCamp);
    for (const unit of units) this.army.order(unit, this.ordersFor(unit, units));
    this.army.tick();
    this.recruit();
    this.endRound();
  }

  private ordersFor(unit: Unit, units: Unit[]): Partial<Orders> {
    const { miracles, barracks } = this.map;
    const [barrack] = nearestFirst(barracks, miracles[this.myCamp].pos);
    const [guard] = nearestFirst(units, barrack.pos);
    const isStrong = units.reduce((sum, { cost }) => sum + cost, 0) >= PUSH_STRENGTH;
    const post = { state: "hostile", targetPos: barrack.pos } as const;

    // Take the barrack, guard it, pull hurt units back, and attack with the rest.
    if (unit === guard && barrack.camp !== this.myCamp) return { ...post, distance: 1 };
    if (unit.hp <= unit.maxHp / 4) return { ...post, target: undefined, distance: unit.atkRange[1] };
    if (unit === guard || !isStrong) return { ...post, distance: 5 };
    return { state: "hostile", targetPos: miracles[this.enemyCamp].pos, distance: 5 };
  }

  /** Drops the Inferno beside the enemy who is nearest to home. */
  private burn(): void {
    const { artifact, mana } = this.players[this.myCamp];
    if (artifact[0].state !== "Ready" || mana < artifact[0].cost) return;
    const spot = nearestFirst(this.getUnitsByCamp(this.enemyCamp), this.map.miracles[this.myCamp].pos)
      .flatMap(({ pos }) => [0, 1, 2, 3, 4, 5].map((direction) => cubeNeighbor(pos, direction)))
      .find((pos) => this.canUseArtifact(artifact[0], pos));
    if (spot) this.use(artifact[0], spot);
  }

  /** Fills the summon cells, from the front, with the most expensive cards that the mana pays for. */
  private recruit(): void {
    const cells = this.getSummonPosByCamp(this.myCamp).map((pos) => ({ pos }));
    for (const { pos } of nearestFirst(cells, this.map.miracles[this.enemyCamp].pos)) {
      const { mana, creatureCapacity } = this.players[this.myCamp];
      const [card] = creatureCapacity
        .filter(({ availableCount }) => availableCount > 0)
        .flatMap(({ type }) => ([1, 2, 3] as const).map((level) => this.getCreatureCard(type, level)))
        .filter(({ cost, flying }) => cost <= mana && !this.getUnitByPos(pos, flying))
        .sort((a, b) => b.cost - a.cost);
      if (card) this.summon(card.type, card.level, pos);
    }
  }
}

function nearestFirst<Thing extends { pos: Pos }>(things: readonly Thing[], to: Pos): Thing[] {
  return things.toSorted((a, b) => cubeDistance(a.pos, to) - cubeDistance(b.pos, to));
}
