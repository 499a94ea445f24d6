import { InputError } from "../../game.ts";

/** The logic failed. */
export class UnfinishedGame extends InputError {
  readonly wireLog: string;

  constructor(message: string, wireLog: string) {
    super(message);
    this.wireLog = wireLog;
  }
}
