/** Plays a turn by a search: divides the time, sends the plan, and plans again if the wire disagrees. */
import { note } from "../../../runtime/notes.ts";
import { type Action, END_TURN } from "../engine/action.ts";
import { applyLegal, IllegalAction } from "../engine/apply.ts";
import { refusalOf } from "../engine/refusal.ts";
import type { State } from "../engine/state.ts";
import { judgeOperation, type Operation, toOperation } from "../protocol/operation.ts";
import { type StateMessage, toText } from "../protocol/wire.ts";
import { AiClient, sessionOf } from "../sdk/client.ts";
import { recordIllegal, reportIllegal } from "../sdk/illegal.ts";
import type { ShownPlan } from "../sdk/session.ts";
import { Pace } from "./pace.ts";
import { type Plan, type SearchLimits, stateAfter, type TurnSearchResult } from "./plan.ts";

/** A new plan in mid-turn gets this share of the thinking time, as far as the clock allows. */
const REPLAN_SHARE = 0.5;
/** Beside one operation for each unit: the artifact, the summons and the end of the turn. */
const OTHER_OPERATIONS = 4;
const MOST_PLANS = 4;
const ATK_FIELD = 4;

type Cause = "aura" | "surprise";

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

/** Sends a plan while there is time. If it broke off because the wire disagreed, returns where. */
function follow(bot: AiClient, steps: Step[], pace: Pace, mayReplan: boolean): number | undefined {
  const { clock, settings } = bot;
  const startMs = clock.elapsedMs;
  let tripMs = 0;
  let isAsPlanned = true;
  let brokeAt: number | undefined;
  // The clock, or a bot's own `perform`, could stop the plan or change it.
  if (settings.nodes !== undefined && bot.perform === AiClient.prototype.perform)
    sessionOf(bot).announce(steps);
  for (let index = 0; index < steps.length && brokeAt === undefined; index++) {
    // Under a node budget the play must not depend on the clock, which runs on at a breakpoint.
    if (settings.nodes === undefined && !pace.mayGoOn(clock.elapsedMs, tripMs)) break;
    const { operation, expected } = steps[index];
    if (isAsPlanned || judgeOperation(bot.state, operation).refusal === undefined) bot.perform(operation);
    tripMs = (clock.elapsedMs - startMs) / (index + 1);
    isAsPlanned = sessionOf(bot).text === expected || toText(bot.state) === expected;
    if (mayReplan && index < steps.length - 1 && !isAsPlanned) brokeAt = index;
  }
  pace.record(tripMs);
  return brokeAt;
}

/** The wire does not say whom a Priest has buffed, so an attack value is all that a right engine can get wrong. */
function causeOf(expected: string, actual: string): Cause {
  const withoutAttack = (text: string): string => {
    const message: StateMessage = JSON.parse(text);
    const units = message.map.units.map((unit) => unit.toSpliced(ATK_FIELD, 1));
    return JSON.stringify({ ...message, map: { ...message.map, units } });
  };
  return withoutAttack(expected) === withoutAttack(actual) ? "aura" : "surprise";
}

/** A state that was rebuilt from the wire may number its units otherwise, so the operations are read anew. */
function legalPart(from: State, steps: Step[]): Action[] {
  const state = from.clone();
  return steps.flatMap(({ operation }) => {
    const verdict = judgeOperation(state, operation);
    if (verdict.refusal !== undefined) return [];
    applyLegal(state, verdict.action);
    return verdict.action;
  });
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

function show(bot: AiClient, { plans, depth, nodes }: TurnSearchResult, cause: Cause | undefined): void {
  const session = sessionOf(bot);
  const shown = plans.map((plan) => toShown(bot.state, plan));
  session.plans ??= shown;
  const search = { round: bot.round, after: session.acceptedCount, cause, depth, nodes };
  if (bot.settings.watched) note({ kind: "plans", ...search, plans: shown });
}

/** `favourite` is what was left of an earlier plan for this turn. */
type Search = (limits: SearchLimits, favourite: readonly Action[]) => TurnSearchResult;

/** Searches what is left of the bot's turn, plays it and ends it. */
export function playPlanned(bot: AiClient, search: Search): void {
  const { clock, settings } = bot;
  const pace = paces.get(bot) ?? new Pace(clock.limitMs);
  paces.set(bot, pace);
  const safeMs = pace.thinkMs(bot.state.armySize(bot.myCamp) + OTHER_OPERATIONS);
  const thinkMs = Math.min(safeMs, settings.thinkMs ?? safeMs);
  let ms = thinkMs - clock.elapsedMs;
  let favourite: Action[] = [];
  let cause: Cause | undefined;
  for (let plans = 1; plans <= MOST_PLANS; plans++) {
    const limits =
      settings.nodes === undefined
        ? { deadline: performance.now() + ms }
        : { nodes: Math.ceil((plans === 1 ? 1 : REPLAN_SHARE) * settings.nodes) };
    const result = search(limits, favourite);
    if (settings.watched || sessionOf(bot).keepsPlans) show(bot, result, cause);
    const steps = stepsOf(bot.state, result.plans[0].actions);
    const brokeAt = follow(bot, steps, pace, plans < MOST_PLANS);
    if (brokeAt === undefined) break;
    cause = causeOf(steps[brokeAt].expected, toText(bot.state));
    favourite = legalPart(bot.state, steps.slice(brokeAt + 1));
    ms = Math.min(REPLAN_SHARE * thinkMs, pace.rethinkMs(favourite.length + 1) - clock.elapsedMs);
  }
  bot.endRound();
}
