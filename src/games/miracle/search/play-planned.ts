/** Plays a turn by a search: divides the time, sends the plan, and plans again if the wire disagrees. */
import { note } from "../../../runtime/notes.ts";
import { type Action, END_TURN } from "../engine/action.ts";
import { applyLegal, IllegalAction } from "../engine/apply.ts";
import { refusalOf } from "../engine/refusal.ts";
import type { State } from "../engine/state.ts";
import { judgeOperation, type Operation, toOperation } from "../protocol/operation.ts";
import { toText } from "../protocol/wire.ts";
import { AiClient, sessionOf } from "../sdk/client.ts";
import { recordIllegal, reportIllegal } from "../sdk/illegal.ts";
import type { ShownPlan } from "../sdk/session.ts";
import { Pace } from "./pace.ts";
import { type Plan, type SearchLimits, stateAfter, type TurnSearchResult } from "./plan.ts";

/** A new plan in mid-turn gets this share of the thinking time. */
const REPLAN_SHARE = 0.02;
/** Beside one operation for each unit: the artifact, the summons and the end of the turn. */
const OTHER_OPERATIONS = 4;
const MOST_PLANS = 4;

interface Step {
  readonly operation: Operation;
  /** The state message that should follow. */
  readonly expected: string;
}

/** `turn.play` has checked each action, so one can only fail here if the strategy went round it. */
function stepsOf(from: State, actions: readonly Action[]): Step[] {
  const state = from.clone();
  const steps: Step[] = [];
  for (const action of actions.filter((each) => each !== END_TURN)) {
    const reason = refusalOf(state, action);
    if (reason !== undefined) {
      recordIllegal(
        new IllegalAction(state, action, `${reason}; change turn.state by turn.play only`, "fillTurn"),
      );
      reportIllegal(from.round);
      break;
    }
    const operation = toOperation(state, action);
    applyLegal(state, action);
    steps.push({ operation, expected: toText(state) });
  }
  return steps;
}

const paces = new WeakMap<AiClient, Pace>();

/** Sends a plan while there is time. Returns whether it broke off because the wire disagreed. */
function follow(bot: AiClient, steps: Step[], pace: Pace, mayReplan: boolean): boolean {
  const { clock, settings } = bot;
  const startMs = clock.elapsedMs;
  let tripMs = 0;
  let isAsPlanned = true;
  let disagrees = false;
  // The clock, or a bot's own `perform`, could stop the plan or change it.
  if (settings.nodes !== undefined && bot.perform === AiClient.prototype.perform)
    sessionOf(bot).announce(steps);
  for (let index = 0; index < steps.length && !disagrees; index++) {
    // Under a node budget the play must not depend on the clock, which runs on at a breakpoint.
    if (settings.nodes === undefined && !pace.mayGoOn(clock.elapsedMs, tripMs)) break;
    const { operation, expected } = steps[index];
    if (isAsPlanned || judgeOperation(bot.state, operation).refusal === undefined) bot.perform(operation);
    tripMs = (clock.elapsedMs - startMs) / (index + 1);
    isAsPlanned = sessionOf(bot).text === expected || toText(bot.state) === expected;
    disagrees = mayReplan && index < steps.length - 1 && !isAsPlanned;
  }
  pace.record(tripMs);
  return disagrees;
}

function toShown(from: State, { score, exact, chance, actions, reply }: Plan): ShownPlan {
  const operationsOf = (state: State, played: readonly Action[]): Operation[] =>
    stepsOf(state, played).map(({ operation }) => operation);
  return {
    score,
    exact,
    chance,
    steps: operationsOf(from, actions),
    reply: reply && operationsOf(stateAfter(from, actions), reply),
  };
}

function show(bot: AiClient, { plans, depth, nodes }: TurnSearchResult): void {
  const session = sessionOf(bot);
  const shown = plans.map((plan) => toShown(bot.state, plan));
  session.plans ??= shown;
  if (bot.settings.watched)
    note({ kind: "plans", round: bot.round, after: session.acceptedCount, depth, nodes, plans: shown });
}

/** Searches what is left of the bot's turn, plays it and ends it. */
export function playPlanned(bot: AiClient, search: (limits: SearchLimits) => TurnSearchResult): void {
  const { clock, settings } = bot;
  const pace = paces.get(bot) ?? new Pace(clock.limitMs);
  paces.set(bot, pace);
  const safeMs = pace.thinkMs(bot.state.armySize(bot.myCamp) + OTHER_OPERATIONS);
  const thinkMs = Math.min(safeMs, settings.thinkMs ?? safeMs);
  for (let plans = 1; plans <= MOST_PLANS; plans++) {
    const share = plans === 1 ? 1 : REPLAN_SHARE;
    const ms = plans === 1 ? thinkMs - clock.elapsedMs : share * thinkMs;
    const result = search(
      settings.nodes === undefined
        ? { deadline: performance.now() + ms }
        : { nodes: Math.ceil(share * settings.nodes) },
    );
    if (settings.watched || sessionOf(bot).keepsPlans) show(bot, result);
    if (!follow(bot, stepsOf(bot.state, result.plans[0].actions), pace, plans < MOST_PLANS)) break;
  }
  bot.endRound();
}
