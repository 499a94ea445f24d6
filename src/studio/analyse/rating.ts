/** Rates a turn against the best one that the kit's own search finds. The bot under test is never asked how good one is. */
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../game.ts";
import type { Plan } from "../../games/view/game-view.ts";
import type { TurnStart } from "../../games/view/turn-review.ts";
import type { Opinion, Question } from "../../runtime/advice.ts";
import type { Adviser } from "../advice/adviser.ts";
import type { Line, Verdict } from "../page/analysis.ts";

/** By how much the bot's own turn must be better to be shown in place of the search's. */
const CLEARLY_BETTER = 0.02;

type Forecast = Pick<Required<Opinion>, "steps" | "chances">;

export interface Attempt {
  readonly played: Plan;
  readonly isForfeit?: boolean;
  /** What the bot under test would play. */
  readonly own?: Plan;
  /** Whether that is worth a search of its own. */
  readonly ratesOwn?: boolean;
}

function isSameTurn(start: TurnStart, a: Plan, b: Plan): boolean {
  return isDeepStrictEqual(start.outcomeOf?.(a) ?? a, start.outcomeOf?.(b) ?? b);
}

/** Rates turns with one budget, and searches each position once. */
export class Rating {
  private readonly forecasts = new Map<string, Promise<Forecast>>();

  constructor(
    private readonly reference: Adviser,
    private readonly nodes: number,
  ) {}

  /** Throws an InputError if the search fails, which only a game's own rules can make it do. */
  async rate(start: TurnStart, attempt: Attempt): Promise<Verdict> {
    const { played: steps, isForfeit = false, own: ownSteps, ratesOwn } = attempt;
    const { round, seat } = start;
    const { steps: bestSteps, chances } = await this.forecast(start, { position: start.position() });
    const isBest = (plan: Plan): boolean => isSameTurn(start, plan, bestSteps);
    const isPlayed = (plan: Plan): boolean => !isForfeit && isSameTurn(start, plan, steps);
    const [played, best, own] = await Promise.all([
      isForfeit ? { steps, chance: 0 } : this.lineOf(start, steps),
      isPlayed(bestSteps) ? undefined : this.lineOf(start, bestSteps),
      ratesOwn && ownSteps && !isPlayed(ownSteps) && !isBest(ownSteps)
        ? this.lineOf(start, ownSteps)
        : undefined,
    ]);

    // The lower of two estimates, so that the luck of one search does not make a turn look bad.
    const capped = (line: Line): Line => ({ ...line, chance: Math.min(line.chance, chances[seat]) });
    const isOwnBetter = own && capped(own).chance > capped(best ?? played).chance + CLEARLY_BETTER;
    const isDefaultBots = (ownSteps && !isBest(ownSteps)) || undefined;
    const preferred = isOwnBetter ? capped(own) : best ? { ...capped(best), isDefaultBots } : played;
    return {
      round,
      seat,
      nodes: this.nodes,
      chances,
      loss: Math.max(0, preferred.chance - played.chance),
      played,
      preferred,
      isSame: preferred === played,
      isForfeit,
      own: isOwnBetter ? undefined : own,
    };
  }

  /** Every turn gets the same test, a search of what follows it, since a search overrates its own choice. */
  private async lineOf(start: TurnStart, steps: Plan): Promise<Line> {
    const outcome = start.outcomeOf?.(steps) ?? { position: start.position(), after: steps };
    if ("chance" in outcome) return { steps, ...outcome };
    const next = await this.forecast(start, outcome);
    const hasReply = next.steps.length > 0 || !("after" in outcome);
    return { steps, chance: next.chances[start.seat], reply: hasReply ? next.steps : undefined };
  }

  private forecast(start: TurnStart, about: Question): Promise<Forecast> {
    // A position that a turn leads to is asked of its own mover.
    const question = { ...about, seat: start.outcomeOf ? undefined : start.seat, nodes: this.nodes };
    const key = JSON.stringify(question);
    const forecast = this.forecasts.get(key) ?? this.search(question, start.round);
    this.forecasts.set(key, forecast);
    return forecast;
  }

  private async search(question: Question, round: number): Promise<Forecast> {
    const { opinion, fault } = await this.reference.ask(question);
    if (!opinion) throw new InputError(`The search for round ${round} ${fault}`);
    const { steps, chances } = opinion;
    if (!chances)
      throw new InputError("The search did not get far enough to rate a position. Raise --nodes.");
    return { steps, chances };
  }
}
