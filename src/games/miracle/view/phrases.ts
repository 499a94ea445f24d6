/** The engine's and the referee's sentences in Chinese. Mind files and results store them in English. */
import type { Phrases } from "../../view/language.ts";
import { WORDS } from "./words.ts";

const { cards } = WORDS.zh;

const THINGS: Phrases = {
  ...cards,
  "a level {n} {*card}": "{n} 级{*card}",
  "{*card} {id}": "{*card} #{id} ",
  "[{cell}]": "[{cell}]",
  "that position": "该位置",
};

const ACTIONS: Phrases = {
  "{*unit} already wears a SalamanderShield; a second one breaks the official logic":
    "{*unit}已有阳炎之盾；再加一个会使官方逻辑出错",
  "{*what} costs {cost} mana, and you have {mana}": "{*what}需要 {cost} 点法力，你只有 {mana} 点",
  "a miracle stands on {*cell}": "{*cell} 上是神迹",
  "{*cell} is outside the map": "{*cell} 在地图之外",
  "a ground unit is already on {*cell}": "{*cell} 上已有地面生物",
  "a flying unit is already on {*cell}": "{*cell} 上已有飞行生物",
  "{*cell} is abyss, which only flyers can enter": "{*cell} 是深渊，只有飞行生物能进入",
  "{*card} is not in your deck": "{*card}不在你的卡组中",
  "every {*card} slot is on the board or cooling down": "{*card}的生物槽都已在场或正在冷却",
  "{*cell} is not a summon cell of your miracle or of a barrack that you hold":
    "{*cell} 不是己方神迹或己方驻扎点的出兵点",
  "that unit is not on the board": "该生物不在场上",
  "{*unit} is the opponent's": "{*unit}属于对手",
  "{*unit} was summoned this turn": "{*unit}是本回合刚召唤的",
  "{*unit} has already acted this turn": "{*unit}本回合已经行动过",
  "{*unit} has no action left this turn": "{*unit}本回合不能再行动",
  "{*unit} is already on {*cell}": "{*unit}已经在 {*cell}",
  "{*cell} is behind a miracle, where no unit can go": "{*cell} 在神迹后方，任何生物都不能进入",
  "{*unit} moves {n} steps at most, and the way to {*cell} round terrain and units is longer":
    "{*unit}最多移动 {n} 格，绕过地形和生物到 {*cell} 的路更远",
  "{*unit} moves {n} steps at most, and {*cell} is {away} away":
    "{*unit}最多移动 {n} 格，而 {*cell} 距离 {away} 格",
  "{*unit} is intercepted on the way to {*cell}: a path ends beside, under or over an enemy":
    "{*unit}在前往 {*cell} 的途中被拦截：走到敌人的旁边、上方或下方就必须停下",
  "the target is not on the board": "目标不在场上",
  "the target is your own": "目标是己方的",
  "{*unit} has no atk": "{*unit}没有攻击力",
  "{*unit} attacks at {min} to {max}, and the target is {away} away":
    "{*unit}的射程是 {min} 到 {max}，而目标距离 {away} 格",
  "{*unit} cannot attack a flyer": "{*unit}不能攻击飞行生物",
  "{*card} is still in use": "{*card}仍在使用中",
  "{*card} cools down for {n} more of your turns": "{*card}还需冷却 {n} 个己方回合",
  "{*cell} is not a cell of the map": "{*cell} 不是地图上的格子",
  "{*cell} is not within {far} of your miracle or {near} of a barrack that you hold":
    "{*cell} 不在己方神迹 {far} 格内，也不在己方驻扎点 {near} 格内",
};

/** What a strategy tried in its search, and why it may not. */
const ILLEGAL: Phrases = {
  "summon {*what} on {*cell}": "在 {*cell} 召唤 {*what}",
  "move {*unit} to {*cell}": "把{*unit}移动到 {*cell}",
  "attack {*target} with {*unit}": "用{*unit}攻击{*target}",
  "use {*card} on {*target}": "对 {*target} 使用{*card}",
  "end the turn": "结束回合",
  "play {n}": "执行 {n}",
  "miracle {n}": "神迹 {n}",
  "a missing unit": "不存在的生物",
  "change turn.state by turn.play only": "只能通过 turn.play 修改 turn.state",
  "the search ends the turn; return from fillTurn instead": "回合由搜索来结束；请直接从 fillTurn 返回",
  "it is no action; make one with moveAction or the like": "这不是一个操作；请用 moveAction 等函数生成",
};

const MESSAGES: Phrases = {
  "a position is three whole numbers that add up to 0, not {value}":
    "坐标应是和为 0 的三个整数，而不是 {value}",
  "no unit has the id {value}": "没有编号为 {value} 的生物",
  "there is no creature called {value}": "没有名为 {value} 的生物",
  "the level is 1, 2 or 3, not {value}": "等级应是 1、2 或 3，而不是 {value}",
  "your artifact has the id {id}, not {value}": "你的神器编号是 {id}，而不是 {value}",
  "operation_parameters is missing": "缺少 operation_parameters",
  "the operation_type is summon, move, attack, use, endround or surrender, not {value}":
    "operation_type 应是 summon、move、attack、use、endround 或 surrender，而不是 {value}",
  "the message is not JSON: {value}": "消息不是 JSON：{value}",
  "the message is not a JSON object: {value}": "消息不是 JSON 对象：{value}",
  "the round is {n}, not {value}": "现在是第 {n} 回合，而不是 {value}",
  "you are player {n}, not {value}": "你是玩家 {n}，而不是 {value}",
};

const ENDINGS: Phrases = {
  "bot {n}'s miracle was destroyed": "玩家 {n} 的神迹被摧毁",
  "after {n} rounds the scores were equal, which goes to bot 1": "{n} 回合后双方得分相同，判玩家 1 获胜",
  "after {n} rounds the miracles were level, and it had killed more":
    "{n} 回合后双方神迹生命相同，胜方的击杀得分更高",
  "after {n} rounds it had done more damage to the other's miracle":
    "{n} 回合后，胜方对敌方神迹造成的伤害更多",
  "surrendered in round {n}": "在第 {n} 回合认输",
  "sent a bad deck: {*why}": "发送了无效的卡组：{*why}",
  "sent a bad deck: {why}": "发送了无效的卡组：{why}",
};

export const PHRASES: Phrases = { ...ENDINGS, ...MESSAGES, ...ACTIONS, ...ILLEGAL, ...THINGS };
