import { type Cards, type Random, Routes, type Strategy, vary } from "miracle-kit";
import { evaluate } from "./evaluate.ts";
import { useArtifact, useWind } from "./turn/artifacts.ts";
import { attack } from "./turn/attacks.ts";
import { Field } from "./turn/field.ts";
import { move } from "./turn/moves.ts";
import { Style } from "./turn/style.ts";
import { summon } from "./turn/summons.ts";
import { weights as declared, type Weights } from "./weights.ts";

const STYLE_COUNT = 128;
/** The wildest style multiplies each weight by up to e to this power, or divides by it. */
const WIDEST_SPREAD = 1.5;

export function createStrategy(cards: Cards, random: Random, weights: Weights = declared): Strategy {
  const routes = Routes.of(cards);
  const field = new Field(routes, random);
  // From the weights as they are to ever wilder variations: this is what makes the candidate turns differ.
  const styles: Style[] = [];
  const styleAt = (index: number): Style => {
    while (styles.length <= index) {
      const variety = styles.length / STYLE_COUNT;
      styles.push(new Style(cards, vary(weights, WIDEST_SPREAD * variety, random), variety));
    }
    return styles[index];
  };

  return {
    evaluate: (state) => evaluate(state, styleAt(0), routes),

    fillTurn(turn, variety) {
      const style = styleAt(Math.floor(variety * (0.5 + 0.5 * random.next()) * STYLE_COUNT));
      useArtifact(turn, style, field);
      attack(turn, style, random);
      move(turn, style, field);
      if (useWind(turn, style)) {
        attack(turn, style, random);
        move(turn, style, field);
      }
      summon(turn, style, field);
    },
  };
}
