import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { assertUsable, assertValid, start } from "./harness.js";

const PHONE = { viewport: { width: 375, height: 700 } };
const sower = (id, game, date, way) => ({ id, game, date, type: "Ethnography", location: "6, 3", rules: `2x6 board. Four seeds in each hole. Testers sow ${way}.` });
const records = [
  sower("T.1", "Mock Pits", "1900", "clockwise"),
  sower("T.2", "Mock Cups", "1950", "clockwise"),
  sower("T.3", "Mock Cupz", "1890", "anticlockwise"),
];
const listed = (page) => page.locator(".records .id").allTextContents();
let site;
before(async () => (site = await start({ records, edit: true })));
after(() => site.stop());

test("on a phone and without scripts, the home page leads to where and since when sowing was clockwise", async () => {
  const page = await site.open("/", { ...PHONE, javaScriptEnabled: false });
  await page.getByLabel("Family").selectOption("sowing");
  await page.locator("[name=rule]").selectOption("direction:clockwise");
  await page.getByRole("button", { name: "List the records" }).click();
  assert.deepEqual(await listed(page), ["T.1", "T.2"]);
  assert.equal(await page.locator(".facets").isVisible(), false);
  await page.getByRole("link", { name: "Filters" }).click();
  const [filters, results] = [await page.locator(".facets").boundingBox(), await page.locator(".results").boundingBox()];
  assert.ok(filters.y < results.y);
});

test("typed words and years go along with a facet, and going back shows the earlier search", async () => {
  const page = await site.open("/evidence?q=seeds");
  const words = page.getByLabel("Search the records");
  await words.fill("testers");
  await page.getByText("Years, place and order").click();
  await page.getByLabel("Until year").fill("1920");
  await page.locator("#facet-family").getByText("Sowing").click();
  await page.waitForURL(/q=testers/);
  assert.deepEqual(await listed(page), ["T.1", "T.3"]);
  await page.goBack();
  assert.equal(await words.inputValue(), "seeds");
});

test("a curator joins two spellings from a suggestion, and every page on the way is valid and usable", async () => {
  const page = await site.open(site.curateAddress, PHONE);
  await page.getByLabel("Your name").fill("Tester A");
  await page.getByRole("button", { name: "Start curating" }).click();
  for (const path of ["/evidence?rule=direction#filters", "/evidence?from=soon", "/games/mock-pits", "/edit/games/mock-pits/part", "/edit/names"]) {
    await page.goto(path);
    await assertValid(page);
    await assertUsable(page);
  }
  await page.getByRole("link", { name: "Join these" }).click();
  await assertValid(page);
  await page.getByLabel("Reason").fill("A test");
  await page.getByRole("button", { name: "Join them" }).click();
  assert.deepEqual(await listed(page), ["T.3", "T.2"]);
});
