import type { Language } from "../../view/language.ts";
import { ARTIFACT_NAMES, type ArtifactName, CREATURE_NAMES, type CreatureName } from "../cards/names.ts";

export type CardName = CreatureName | ArtifactName;

const en = {
  /** In English the cards keep the names that code uses. */
  cards: Object.fromEntries([...CREATURE_NAMES, ...ARTIFACT_NAMES].map((name) => [name, name])) as Record<
    CardName,
    string
  >,
  artifactStates: { Ready: "ready", "In Use": "in use", "Cooling Down": "cooling" },
  miracle: "Miracle",
  barrack: "Barrack",
  abyss: "Abyss",
  summonCell: "Summon cell",
  backCell: "Closed",
  mana: "Mana",
  score: "Score",
  toMove: "to move",
  hp: "hp",
  atk: "atk",
  range: "range",
  speed: "move",
  flying: "flying",
  holyShield: "holy shield",
  aura: "Priest aura",
  slotKey: "Slots: filled are free, hollow are on the board, numbers are cooling",
  selectionKey: "Dots: reach. Stripes: range. Red: targets. Dashed arrows: who can hit it.",
  nextTurnKey: "If this turn ended now. ",
  gameEnds: "The last round is over",
  endTurn: "End the turn",
  turnStarts: "The turn begins",
  outsideRules: "An operation outside the rules",
  level: (level: number) => `L${level}`,
  summon: (what: string, where: string) => `Summon ${what} at ${where}`,
  move: (who: string, where: string) => `${who} → ${where}`,
  attack: (who: string, whom: string) => `${who} attacks ${whom}`,
  use: (what: string, target: string) => `${what} on ${target}`,
  owned: (camp: number, who: string) => `${camp === 0 ? "blue" : "orange"} ${who}`,
  dies: (who: readonly string[]) => `; dead: ${who.join(", ")}`,
};

export type Words = typeof en;

const zh: Words = {
  cards: {
    Archer: "弓箭手",
    Swordsman: "剑士",
    BlackBat: "黑蝙蝠",
    Priest: "牧师",
    VolcanoDragon: "火山之龙",
    Inferno: "地狱火",
    FrostDragon: "冰霜之龙",
    HolyLight: "圣光之耀",
    SalamanderShield: "阳炎之盾",
    InfernoFlame: "地狱之火",
    WindBlessing: "风神之佑",
  },
  artifactStates: { Ready: "就绪", "In Use": "使用中", "Cooling Down": "冷却" },
  miracle: "神迹",
  barrack: "驻扎点",
  abyss: "深渊",
  summonCell: "出兵点",
  backCell: "不可进入",
  mana: "法力",
  score: "得分",
  toMove: "行动中",
  hp: "生命",
  atk: "攻击",
  range: "射程",
  speed: "行动力",
  flying: "飞行",
  holyShield: "圣盾",
  aura: "牧师光环",
  slotKey: "生物槽：实心为可用，空心为在场，数字为冷却回合",
  selectionKey: "圆点：可到达。斜线：射程。红格：可攻击。虚线箭头：能攻击它的敌人。",
  nextTurnKey: "假设本回合现在结束。",
  gameEnds: "最后一回合已结束",
  endTurn: "结束回合",
  turnStarts: "回合开始",
  outsideRules: "规则之外的操作",
  level: (level) => `${level}级`,
  summon: (what, where) => `在 ${where} 召唤 ${what}`,
  move: (who, where) => `${who} 移动到 ${where}`,
  attack: (who, whom) => `${who} 攻击 ${whom}`,
  use: (what, target) => `对 ${target} 使用${what}`,
  owned: (camp, who) => `${camp === 0 ? "蓝方" : "橙方"}${who}`,
  dies: (who) => `；${who.join("、")} 阵亡`,
};

export const WORDS: Readonly<Record<Language, Words>> = { en, zh };
