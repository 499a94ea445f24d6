// The numbers of the towers, ants and super weapons.

export interface TowerType {
  en: string;
  zh: string;
  /** Its number in the logic's messages. Without its last digit, it is the type that this one is upgraded from. */
  code: number;
  level: number;
  damage: number;
  /** Rounds from one attack to the next. */
  interval: number;
  range: number;
  /** How far round its target a shot also hits. */
  splash: number;
}

const tower = (code: number, en: string, zh: string, numbers: number[]): TowerType => {
  const [damage, interval, range, splash = 0] = numbers;
  return { en, zh, code, level: code === 0 ? 0 : `${code}`.length, damage, interval, range, splash };
};

/** A tower's type is an index into this list. */
export const TOWERS = [
  tower(0, "Basic", "基础塔", [5, 2, 2]),
  tower(1, "Heavy", "重型塔", [15, 2, 2]),
  tower(2, "Quick", "速射塔", [6, 1, 3]),
  tower(3, "Mortar", "迫击炮", [16, 4, 3, 1]),
  tower(11, "Heavy+", "重型塔+", [35, 2, 2]),
  tower(12, "Ice", "冰冻塔", [15, 2, 2]),
  tower(13, "Cannon", "加农炮", [50, 4, 3]),
  tower(21, "Quick+", "速射塔+", [8, 0, 3]),
  tower(22, "Double", "双发塔", [10, 1, 4]),
  tower(23, "Sniper", "狙击塔", [13, 2, 6]),
  tower(31, "Mortar+", "迫击炮+", [35, 4, 4, 1]),
  tower(32, "Pulse", "脉冲塔", [30, 3, 2, 2]),
  tower(33, "Missile", "导弹塔", [45, 6, 5, 2]),
];

export const typeOf = (code: number): number => TOWERS.findIndex((type) => type.code === code);
export const [BASIC, ICE, QUICK_PLUS, DOUBLE, PULSE] = [0, 12, 21, 22, 32].map(typeOf);
export const NO_TOWER = -1;
/** By type, what a downgrade leaves. */
export const PARENTS = TOWERS.map(({ code }) => (code === 0 ? NO_TOWER : typeOf(Math.floor(code / 10))));

/** The price of a tower, for a side that has so many already. */
export const buildPrice = (towers: number): number => 15 << towers;
/** By the level that is reached. */
export const UPGRADE_PRICES = [0, 60, 200];
export const refund = (price: number): number => (price * 4) / 5;

/** By the level that is left. */
export const BASE_PRICES = [200, 250];
/** By level. */
export const ANT_HP = [10, 25, 50];
export const BOUNTIES = [3, 5, 7];
export const HATCH_INTERVALS = [4, 2, 1];
/** An ant makes so many steps, and then dies of old age. */
export const LIFETIME = 32;

export const [STORM, EMP, DEFLECTOR, EVASION] = [0, 1, 2, 3];
export const WEAPON_RANGE = 3;
export const WEAPONS = [
  { en: "lightning storm", zh: "闪电风暴", price: 150, rounds: 20, cooldown: 100 },
  { en: "EMP", zh: "EMP 轰炸", price: 150, rounds: 20, cooldown: 100 },
  { en: "deflector", zh: "引力护盾", price: 100, rounds: 10, cooldown: 50 },
  { en: "evasion", zh: "紧急回避", price: 100, rounds: 1, cooldown: 50 },
];
