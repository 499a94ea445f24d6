import { expect, test } from "vitest";
import { checkGuarded, forgetPassword, parseAddress } from "./address.ts";

// These functions only read text: nothing here opens a connection or looks up a name.
const guard = (url, environment = {}) => checkGuarded(parseAddress(url, environment));

test.each(["redis://LOCALHOST", "redis://127.0.0.1:7000/2", "redis://[::1]", "rediss://:pw@queue.invalid"])(
  "a worker takes %s",
  (url) => expect(() => guard(url)).not.toThrow(),
);

test.each([
  "redis://queue.invalid",
  "redis://192.0.2.1",
  "redis://user@queue.invalid",
  "redis://:@queue.invalid",
  "redis://localhost@queue.invalid",
  "redis://127.0.0.1.queue.invalid",
])("a worker refuses %s until it has a password", (url) => {
  expect(() => guard(url)).toThrow("has no password");
  expect(() => guard(url, { MIRACLE_QUEUE_PASSWORD: "pw" })).not.toThrow();
});

test("an address is read into its parts", () => {
  expect(parseAddress("rediss://me:p%40ss@[::1]:7000/3", {})).toEqual({
    host: "::1",
    port: 7000,
    db: 3,
    username: "me",
    password: "p@ss",
    isTls: true,
    label: "rediss://[::1]:7000/3",
  });
});

test.each([
  "secret@localhost",
  "http://:secret@localhost",
  "redis://:secret/x@localhost",
  "redis://me:12#secret@localhost",
  "redis://:secret%@localhost",
  "redis://localhost?password=secret",
])("%s is refused without being repeated", (url) => {
  expect(() => parseAddress(url, {})).toThrow(/^The queue's address must have the form(?!.*secret)/);
});

test("the environment loses the password, and nothing else", () => {
  const environment = {
    MIRACLE_QUEUE_PASSWORD: "bin",
    PW: "bin",
    URL: "redis://:bin@localhost",
    PATH: "/bin",
  };
  forgetPassword(parseAddress("redis://localhost", environment), environment);
  expect(environment).toEqual({ PATH: "/bin" });
});
