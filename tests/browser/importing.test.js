import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { assertUsable, assertValid, start } from "./harness.js";

let site;
before(async () => (site = await start({ edit: true })));
after(() => site.stop());

const SHEET = "id,game,date,type\nT.1,Test Game,1900,Artifact\nT.2,Test Game,1901,Artifact\n";

async function preview(page, sheet) {
  await page.goto("/edit");
  await page.getByLabel("Files").setInputFiles({ name: "finds.csv", mimeType: "text/csv", buffer: Buffer.from(sheet) });
  await page.getByRole("button", { name: "Preview" }).click();
  await page.getByText("Nothing is stored yet").waitFor();
}

async function confirm(page) {
  await page.getByRole("button", { name: "Confirm and store" }).click();
  await page.getByRole("heading", { name: "Imported" }).waitFor();
}

test("a sheet that comes again keeps later edits unless they are ticked, and can be undone, on a phone", async () => {
  const page = await site.open(site.curateAddress, { viewport: { width: 360, height: 740 } });
  const state = async () => {
    const records = await (await page.request.get("/evidence.json?game=test-game")).json();
    return records.map(({ date, type }) => [date.text, type]);
  };
  await page.getByLabel("Your name").fill("Tester A");
  await page.getByRole("button", { name: "Start curating" }).click();
  await preview(page, SHEET);
  await confirm(page);
  site.run("correct", "T.1", "date=1950", "--by", "Tester B", "--why", "A test");
  site.run("correct", "T.2", "date=1951", "--by", "Tester B", "--why", "A test");

  await preview(page, SHEET.replace("1900,Artifact", "1910,"));
  await page.getByRole("heading", { name: "Conflicts" }).waitFor();
  await page.getByText("emptied").waitFor();
  await assertUsable(page);
  await page.getByRole("listitem").filter({ hasText: "1910" }).getByLabel("Take the file’s text").check();
  await confirm(page);
  assert.deepEqual(await state(), [["1910", null], ["1951", "Artifact"]]);

  await page.getByRole("link", { name: "Undo this import" }).click();
  await assertValid(page);
  await assertUsable(page);
  await page.getByLabel("Reason").fill("The wrong file");
  await page.getByRole("button", { name: "Undo the change" }).click();
  await page.getByRole("heading", { name: "Undone" }).waitFor();
  assert.deepEqual(await state(), [["1950", "Artifact"], ["1951", "Artifact"]]);
  await page.goto("/changes");
  await assertValid(page);
  await assertUsable(page);
});
