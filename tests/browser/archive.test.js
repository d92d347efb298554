import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { PANCHI, assertUsable, assertValid, start } from "./harness.js";

const records = Array.from({ length: 30 }, (_, index) => ({
  id: `T.${index}`,
  game: `Test Game ${index % 12}`,
  type: index % 3 ? "Artifact" : "Ethnography",
  date: `${100 + index} BCE`,
  rules: index === 7 ? "Played with pebbles from Smørland." : "Played with test pieces.",
}));

let site;
before(async () => (site = await start({ records, edit: true })));
after(() => site.stop());

async function curator(settings) {
  const page = await site.open(site.curateAddress, settings);
  await page.getByLabel("Your name").fill("Tester A");
  await page.getByRole("button", { name: "Start curating" }).click();
  return page;
}

test("a search is narrowed by a facet, and its download holds the same records", async () => {
  const page = await site.open("/", { javaScriptEnabled: false });
  await page.getByRole("searchbox").fill("played");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Ethnography 11" }).click();
  assert.equal(await page.locator(".records tbody tr").count(), 11);
  assert.equal(await page.locator(".total strong").innerText(), "11 records");

  await page.getByText("Download", { exact: true }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("CSV, for programs").click()]);
  assert.equal(readFileSync(await download.path(), "utf8").match(/^(T|DLP)\./gm).length, 11);

  await page.getByRole("link", { name: "Drop Type: Ethnography" }).click();
  await page.getByRole("searchbox").fill("smorland");
  await page.keyboard.press("Enter");
  await page.waitForURL(/smorland/);
  assert.deepEqual(await page.locator(".excerpt mark").allInnerTexts(), ["Smørland"]);
});

test("a curator uploads a sheet, corrects a record, and sees the difference", async () => {
  const page = await curator();
  const sheet = Buffer.from("Id;Game;Rules\r\nS.1;Sheet Game;Two test pieces each.\r\n");
  await page.getByLabel("Files").setInputFiles({ name: "sheet.csv", mimeType: "text/csv", buffer: sheet });
  await page.getByRole("button", { name: "Preview" }).click();
  await page.getByText("Nothing is stored yet").waitFor();
  await assertUsable(page);
  await page.getByRole("button", { name: "Confirm and store" }).click();
  await page.getByRole("heading", { name: "Imported" }).waitFor();

  await page.goto("/evidence/S.1");
  await page.getByRole("link", { name: /^Correct/ }).click();
  await page.locator("[name='field:rules']").fill("Three test pieces each.");
  await page.getByLabel("Reason").first().fill("Miscounted");
  await page.getByRole("button", { name: "Save the correction" }).click();
  await page.getByRole("link", { name: "History", exact: true }).click();
  await page.waitForURL(/history/);
  assert.deepEqual(await page.locator(".verbatim del, .verbatim ins").allInnerTexts(), ["Two", "Three"]);
  await assertValid(page);
  await assertUsable(page);
});

test("saving a founding record's form untouched corrects nothing", async () => {
  const page = await curator();
  await page.goto(`/edit/evidence/${PANCHI}`);
  await page.getByLabel("Reason").first().fill("No change");
  await page.getByRole("button", { name: "Save the correction" }).click();
  assert.match(await page.getByRole("alert").innerText(), /already says that/);
});

for (const [name, settings] of [
  ["light and wide", {}],
  ["dark and on a phone", { colorScheme: "dark", viewport: { width: 360, height: 700 } }],
]) {
  test(`every page is valid and usable, ${name}`, async () => {
    const page = await curator(settings);
    const [{ slug }] = await (await page.request.get("/sources.json")).json();
    const record = `/evidence/${PANCHI}`;
    const paths = ["/", "/about", "/evidence", "/evidence?q=tiger&from=1900", record, `${record}/history`, "/games"];
    paths.push("/games/panchi", "/sources", `/sources/${slug}`, "/changes", "/edit", "/edit/new", `/edit${record}`, "/nowhere");
    for (const path of paths) {
      await page.goto(path);
      await assertValid(page);
      await assertUsable(page);
    }
  });
}
