import { join } from "node:path";
import { expect, test } from "vitest";
import { listTemplates } from "../src/create/templates.ts";
import { repository, run } from "./support/commands.ts";

// `npm start` builds a template where it stands, and so checks the kit's source with that template's settings.
test.each(listTemplates())(
  "the template $name passes its own type check inside the kit",
  async ({ name }) => {
    const tsc = join(repository, "node_modules/typescript/bin/tsc");
    const checked = await run(process.execPath, [tsc, "-p", join(repository, "template", name)]);
    expect(checked).toMatchObject({ code: 0, stdout: "" });
  },
);
