import { expect, it } from "vitest";
import { phraseBookOf } from "../../studio/page/phrases.ts";
import { fill } from "./language.ts";

const book = phraseBookOf([]);

it("fills a message in each language, and keeps users' text as it is", () => {
  const message = { en: "{file}: {why}", zh: "{why}（{file}）" };
  expect(fill(message, { file: "$& {why}", why: { en: "no", zh: "不" } })).toEqual({
    en: "$& {why}: no",
    zh: "不（$& {why}）",
  });
});

it("translates a sentence part by part", () => {
  const reason = "in round 4, bot 0 ran out of time (the limit is 50 ms); bot 1 exited with code 3";
  expect(book.say(reason, "zh")).toBe("第 4 回合，玩家 0 超时（时限 50 毫秒）；玩家 1 退出，退出码为 3");
  expect(book.say(reason, "en")).toBe(reason);
});

it("keeps users' text, and what it does not know", () => {
  expect(book.say("bot 0 threw $& {error} was stopped", "zh")).toBe("玩家 0 抛出了 $& {error} was stopped");
  for (const text of ["bot 0 sang", "a; ".repeat(200), "bot 0 ".repeat(100)])
    expect(book.say(text, "zh")).toBe(text);
});
