import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { PANCHI, assertUsable, assertValid, start } from "./harness.js";

let site;
before(async () => (site = await start()));
after(() => site.stop());

test("a record's citation downloads as BibTeX, and leads on to its source's", async () => {
  const page = await site.open(`/evidence/${PANCHI}`);
  await page.getByRole("link", { name: "Cite", exact: true }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "BibTeX" }).click();
  assert.match(readFileSync(await (await download).path(), "utf8"), /^@misc\{evidence-for-panchi/);
  await page.getByRole("link", { name: /Vasantha/ }).click();
  await page.locator("summary", { hasText: "BibTeX" }).click();
  assert.match(await page.locator("main").innerText(), /@book\{vasantha-2006/);
});

test("the pages to cite from are valid and usable, also dark on a phone", async () => {
  for (const path of [`/cite/evidence/${PANCHI}`, `/cite/play/${PANCHI}`, "/cite/dataset", "/bibliography"]) {
    await assertValid(await site.open(path));
    await assertUsable(await site.open(path, { colorScheme: "dark", viewport: { width: 375, height: 700 } }));
  }
});
