import type { Label, Language } from "../../view/language.ts";
import type { ArtifactName, DeckCreatureName } from "../cards/names.ts";

const en = {
  artifact: "Your artifact",
  creatures: "Your three creatures",
  pickUp: "Pick a unit, or a card to play.",
  aimCreature: "Pick a green cell to summon it on.",
  aimArtifact: "Pick where to use it.",
  use: "Use",
  select: (who: string) => `Select ${who}`,
  cost: (mana: number) => `${mana} mana`,
  abilities: {
    Archer: "Shoots from far away, also at flyers",
    Swordsman: "Fights hand to hand",
    BlackBat: "Flies over the abyss",
    Priest: "Heals or strengthens friends",
    VolcanoDragon: "Also burns enemies near its target",
    FrostDragon: "Tough, and can hit flyers",
    HolyLight: "Heals friends in an area and raises their atk",
    SalamanderShield: "Gives a unit more hp and a holy shield",
    InfernoFlame: "Burns enemies in an area and summons an Inferno",
    WindBlessing: "Lets friends in an area act again",
  } satisfies Record<DeckCreatureName | ArtifactName, string>,
};

export type PlayWords = typeof en;

const zh: PlayWords = {
  artifact: "你的神器",
  creatures: "你的三种生物",
  pickUp: "选择一个生物，或一张卡牌。",
  aimCreature: "选择一个绿色格子进行召唤。",
  aimArtifact: "选择使用的位置。",
  use: "使用",
  select: (who) => `选中 ${who}`,
  cost: (mana) => `${mana} 法力`,
  abilities: {
    Archer: "远程攻击，可以对空",
    Swordsman: "近战单位",
    BlackBat: "可以飞越深渊",
    Priest: "治疗或强化友军",
    VolcanoDragon: "同时灼烧目标附近的敌人",
    FrostDragon: "生命值高，可以对空",
    HolyLight: "治疗范围内的友军并提升其攻击",
    SalamanderShield: "为一个生物增加生命并赋予圣盾",
    InfernoFlame: "灼烧范围内的敌人并召唤地狱火",
    WindBlessing: "让范围内的友军再次行动",
  },
};

export const HELP: readonly Label[] = [
  {
    en: "Destroy the other side's miracle (30 hp) to win. If both stand after 100 rounds, whoever has damaged the other's more wins.",
    zh: "摧毁对方的神迹（30 点生命）即可获胜。若 100 回合后双方神迹都在，对敌方神迹造成伤害更多的一方获胜。",
  },
  {
    en: "Spend your mana, which is refilled each turn, on creatures and your artifact. A unit moves or attacks once a turn, but not in the turn of its summoning.",
    zh: "法力每回合补满，可用来召唤生物或使用神器。生物每回合可以移动或攻击一次，刚召唤的回合不能行动。",
  },
  {
    en: "A tower is a barrack: put a ground unit on it, and you can summon beside it. The waves are the abyss, which only flyers can enter.",
    zh: "塔楼是驻扎点：用地面生物占领后，可以在它旁边召唤。波纹是深渊，只有飞行生物能进入。",
  },
];

export const PLAY_WORDS: Readonly<Record<Language, PlayWords>> = { en, zh };
