import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { assertUsable, start } from "./harness.js";

let site;
before(async () => (site = await start({ edit: true })));
after(() => site.stop());

const SHEET = "Number,Production date,Find spot,Location,Price\nM1,1851,Test Hill,Not on display,12\n";

async function upload(settings) {
  const page = await site.open(site.curateAddress, { viewport: { width: 360, height: 740 }, ...settings });
  await page.getByLabel("Your name").fill("Tester A");
  await page.keyboard.press("Enter");
  await page.getByLabel("Files").setInputFiles({ name: "museum.csv", mimeType: "text/csv", buffer: Buffer.from(SHEET) });
  await page.getByRole("button", { name: "Preview" }).click();
  await page.getByRole("heading", { name: "How the columns are read" }).waitFor();
  return page;
}

test("the lists of a preview fit a phone", async () => {
  await assertUsable(await upload());
});

test("a sheet with headings of its own is mapped and stored without scripts", async () => {
  const page = await upload({ javaScriptEnabled: false });
  await page.getByLabel("one game for all rows").fill("Test Game");
  await page.getByLabel("Number", { exact: true }).selectOption("Id");
  await page.getByLabel("Production date").selectOption("Date");
  await page.getByLabel("Price").selectOption("Leave out");
  await page.getByRole("button", { name: "Preview again" }).click();
  await page.getByText("Nothing is stored yet").waitFor();
  await page.getByRole("button", { name: "Confirm and store" }).click();
  await page.getByRole("heading", { name: "Imported" }).waitFor();

  const record = await (await page.request.get("/evidence/M1.json")).json();
  assert.deepEqual(
    [record.game, record.date.text, record.regions, record.extra],
    ["Test Game", "1851", ["Test Hill"], { Location: "Not on display" }],
  );
});
