import type { Ending } from "../../view/game-view.ts";
import { fill, type Label, type Messages } from "../../view/language.ts";
import { CAMPS, type Camp, otherCamp } from "../cards/names.ts";
import { finalScores, isOver, leader, ROUND_LIMIT, scoreOf } from "../engine/outcome.ts";
import type { State } from "../engine/state.ts";

const REASONS = {
  destroyed: { en: "the loser's miracle was destroyed", zh: "败方的神迹被摧毁" },
  ownDestroyed: { en: "Your miracle was destroyed.", zh: "你的神迹被摧毁了。" },
  botsDestroyed: { en: "You destroyed the bot's miracle.", zh: "你摧毁了 AI 的神迹。" },
  equal: {
    en: "after {rounds} rounds the scores are equal, which goes to the second player",
    zh: "{rounds} 回合后双方得分相同，判后手获胜",
  },
  kills: {
    en: "after {rounds} rounds the miracles are level, and the winner has killed more",
    zh: "{rounds} 回合后双方神迹生命相同，胜方的击杀得分更高",
  },
  damage: {
    en: "after {rounds} rounds the winner has done more damage to the other's miracle",
    zh: "{rounds} 回合后，胜方对敌方神迹造成的伤害更多",
  },
  forfeit: {
    en: "bot {loser} lost by forfeit (a crash, a time-out or a surrender), which scores 0 to the winner's points plus 1",
    zh: "玩家 {loser} 被判负（崩溃、超时或认输）：记 0 分，胜方在原得分上加 1 分",
  },
  unfounded: {
    en: "the replay names this winner, but its moves do not lead to that result",
    zh: "回放记录了这位胜者，但其中的操作得不出这个结果",
  },
} as const satisfies Messages;

function whyOver(state: State): Label {
  if (CAMPS.some((camp) => state.miracleHp(camp) <= 0)) return REASONS.destroyed;
  const lead = state.miracleHp(0) === state.miracleHp(1) ? REASONS.kills : REASONS.damage;
  return fill(scoreOf(state, 0) === scoreOf(state, 1) ? REASONS.equal : lead, { rounds: ROUND_LIMIT });
}

/** A replay holds only the winner. The scores and the reason follow from its last position. */
export function endingOf(state: State, winner: Camp): Ending {
  if (!isOver(state)) {
    const loser = otherCamp(winner);
    const reason = fill(REASONS.forfeit, { loser });
    return { winner, scores: finalScores(state, loser), reason, isForfeit: true };
  }
  if (leader(state) !== winner) return { winner, reason: REASONS.unfounded };
  const reason = whyOver(state);
  const reasonFor = (seat: number): Label => (seat === winner ? REASONS.botsDestroyed : REASONS.ownDestroyed);
  return { winner, scores: finalScores(state), reason, ...(reason === REASONS.destroyed && { reasonFor }) };
}
