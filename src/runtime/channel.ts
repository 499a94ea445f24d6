/** A bot's blocking line to the judger. Tests and in-process games bring their own. */
export interface Channel {
  /** The next message. The standard channel exits the process at the end of input. */
  receive(): string;
  send(text: string): void;
}
