import type { Recording } from "../../games/view/game-view.ts";

export const SPEEDS: readonly number[] = [0.25, 0.5, 1, 2, 4, 8, 32];
/** Anything quicker only flickers. */
const SHORTEST_ANIMATION_MS = 60;

/** The first step of a round or of a later one; one past the last step if there is none. */
export function firstStepOf(recording: Recording, round: number): number {
  let [low, high] = [0, recording.stepCount];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (recording.roundAt(middle) < round) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where in a recording the page is, and whether it is moving. */
export class Playback {
  readonly recording: Recording;
  step = 0;
  speed = 1;
  /** The time that there is to animate the way to this step; 0 after a jump. */
  animateMs = 0;
  private readonly onChange: () => void;
  private frameRequest: number | undefined;

  constructor(recording: Recording, onChange: () => void) {
    this.onChange = onChange;
    this.recording = recording;
  }

  get lastStep(): number {
    return this.recording.stepCount - 1;
  }
  get round(): number {
    return this.recording.roundAt(this.step);
  }
  get isPlaying(): boolean {
    return this.frameRequest !== undefined;
  }

  firstStepOf(round: number): number {
    return firstStepOf(this.recording, round);
  }

  /** Stops there. */
  go(step: number): void {
    this.stop();
    this.show(step);
  }

  nextTurn(): void {
    this.go(this.firstStepOf(this.round + 1));
  }

  previousTurn(): void {
    this.go(this.firstStepOf(this.recording.roundAt(Math.max(0, this.step - 1))));
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.onChange();
  }

  toggle(): void {
    if (this.isPlaying) this.go(this.step);
    else this.play();
  }

  stop(): void {
    if (this.frameRequest !== undefined) cancelAnimationFrame(this.frameRequest);
    this.frameRequest = undefined;
  }

  private get stepMs(): number {
    return this.recording.stepMs / this.speed;
  }

  private play(): void {
    let stepsDue = 1;
    let before = performance.now();
    const tick = (now: number): void => {
      // A hidden tab gets no frames, and must not leap when it comes back.
      stepsDue += Math.min(Math.max(0, now - before), 100) / this.stepMs;
      before = now;
      const steps = Math.floor(stepsDue);
      stepsDue -= steps;
      this.frameRequest = this.step + steps < this.lastStep ? requestAnimationFrame(tick) : undefined;
      if (steps > 0 || !this.isPlaying) this.show(this.step + steps);
    };
    this.frameRequest = requestAnimationFrame(tick);
    this.show(this.step === this.lastStep ? 0 : this.step);
  }

  private show(wanted: number): void {
    const step = Math.min(Math.max(0, wanted), this.lastStep);
    const isAnimated =
      step === this.step + 1 &&
      this.stepMs >= SHORTEST_ANIMATION_MS &&
      !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.step = step;
    this.animateMs = isAnimated ? this.stepMs : 0;
    this.onChange();
  }
}
