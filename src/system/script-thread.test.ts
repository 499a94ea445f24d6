import { expect, test } from "vitest";
import { ScriptThread } from "./script-thread.ts";

const code = `
const { parentPort, workerData: { beats } } = require("node:worker_threads");
parentPort.on("message", ([method]) => {
  for (let step = 0; method === "hang" || step < 150; step++) {
    if (method === "work") beats[0]++;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  }
  parentPort.postMessage("done");
});`;

test("a call that shows life may take long, and one that shows none is ended", async () => {
  const threads = [new ScriptThread({ code }, 30), new ScriptThread({ code }, 30)];
  const [worked, hung] = await Promise.allSettled([threads[0].call("work"), threads[1].call("hang")]);
  await Promise.all(threads.map((thread) => thread.stop()));
  expect(worked.value).toBe("done");
  expect(hung.reason.message).toContain("Look for a loop without end");
});
