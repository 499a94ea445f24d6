// `miracle-kit/testing`: for a project's tests, in any game.

export {
  /** Has the project's bot play a saved position, and tells how much its turn gives away. */
  analyseTurn,
  /** What `analyseTurn` found. */
  type TurnAnalysis,
} from "./analyse-turn.ts";
