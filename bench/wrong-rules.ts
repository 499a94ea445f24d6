/** Mistakes that a student might make in the templates' rules. */
export interface WrongRule {
  readonly what: string;
  /** In the template's src/. */
  readonly file: string;
  readonly right: string;
  readonly wrong: string;
}

export const WRONG_RULES: Readonly<Record<"snakego" | "antwar", readonly WrongRule[]>> = {
  snakego: [
    {
      what: "an item stays a round longer",
      file: "rules.ts",
      right: "round - items[cell] < ITEM_ROUNDS",
      wrong: "round - items[cell] <= ITEM_ROUNDS",
    },
    {
      what: "the gun goes to both halves of a split",
      file: "rules.ts",
      right: "hasGun: false,\n    hasMoved: true",
      wrong: "hasGun: snake.hasGun,\n    hasMoved: true",
    },
    {
      what: "a shot spares the side's own walls",
      file: "rules.ts",
      right: "if (isWall(state.board[cell])) setCell",
      wrong: "if (state.board[cell] === WALL + 1 - state.player) setCell",
    },
    {
      what: "a snake of two cells may never turn back",
      file: "rules.ts",
      right: "body.length === 1 || (body.length === 2 && !willGrow(state, snake))",
      wrong: "body.length === 1",
    },
    {
      what: "seat 0 keeps the first item's point when both take one in that round",
      file: "rules.ts",
      right: " || (state.firstTakenIn === state.round && state.firstTaker === 0)",
      wrong: "",
    },
  ],
  antwar: [
    {
      what: "an ant that dies of old age takes as much pheromone as a killed one",
      file: "battle.ts",
      right: "[10, -5, -3]",
      wrong: "[10, -5, -5]",
    },
    {
      what: "a tower goes on reloading under an EMP",
      file: "battle.ts",
      right: "if (covers(emp, tower.cell)) continue;\n    if (tower.wait > 0) tower.wait--;",
      wrong: "if (tower.wait > 0) tower.wait--;\n    if (covers(emp, tower.cell)) continue;",
    },
    {
      what: "an evasion saves from one hit, not two",
      file: "rules.ts",
      right: "ant.evasions = 2",
      wrong: "ant.evasions = 1",
    },
    {
      what: "a Double tower may shoot one ant twice",
      file: "battle.ts",
      right: "tower.type === DOUBLE ? target : undefined",
      wrong: "undefined",
    },
    {
      what: "a Missile reloads a round too soon",
      file: "units.ts",
      right: "[45, 6, 5, 2]",
      wrong: "[45, 5, 5, 2]",
    },
  ],
};
