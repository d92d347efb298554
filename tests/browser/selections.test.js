import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { assertUsable, assertValid, start } from "./harness.js";

const records = Array.from({ length: 30 }, (_, index) => ({
  id: `T.${index}`,
  game: "Test Sowing",
  rules: "Two rows of nine test holes. The seeds are sown clockwise.",
}));

let site;
before(async () => (site = await start({ records, edit: true })));
after(() => site.stop());

const press = (page, name) => page.getByRole("button", { name }).first().click();
const members = (name) => Object.keys(JSON.parse(site.run("selection", "show", name, "--json")).members);

async function curator(settings) {
  const page = await site.open(site.curateAddress, settings);
  await page.getByLabel("Your name").fill("Tester A");
  await press(page, "Start curating");
  await page.goto("/evidence?game=test-sowing");
  return page;
}

test("ticks are carried across pages and searches, until they are added", async () => {
  const page = await curator();
  await page.getByLabel("Tick T.0").check();
  await page.getByRole("link", { name: "Next" }).click();
  await page.getByLabel("Tick T.29").check();
  await page.goto("/evidence?id=T.7");
  await page.getByLabel("Tick T.7").check();
  await assertValid(page);
  await page.getByLabel("Selection, new or old").fill("Ticked");
  await press(page, "Add the 3 ticked (2 on other pages)");
  assert.deepEqual(members("Ticked"), ["T.0", "T.29", "T.7"]);
  await page.goto("/evidence?id=T.7");
  assert.equal(await page.getByLabel("Tick T.7").isChecked(), false);
  assert.equal(await page.getByLabel("Selection, new or old").inputValue(), "Ticked");
});

test("a selection is made and its table overruled without scripts", async () => {
  const page = await curator({ javaScriptEnabled: false });
  await page.getByLabel("Tick T.3").check();
  await page.getByLabel("Selection, new or old").fill("Plain");
  await press(page, "Add the ticked");
  await page.getByLabel("Private note").fill("A doubt");
  await press(page, "Share the list");
  assert.equal(await page.getByLabel("Private note").inputValue(), "A doubt");
  await page.getByRole("link", { name: "Table", exact: true }).click();
  await page.getByRole("link", { name: "Overrule Date of T.3" }).click();
  await page.getByLabel("What it should say").fill("Before the flood");
  await press(page, "Overrule");
  assert.match(await page.locator("table.chosen").innerText(), /Before the flood‡/);
});

test("the pages of a selection are valid, and usable on a phone", async () => {
  site.run("selection", "add", "Small", "T.1", "T.2", "--note", "A doubt");
  const page = await curator({ viewport: { width: 360, height: 700 } });
  for (const path of ["/selections/Small", "/table?selection=Small", "/evidence?selection=Small"]) {
    await page.goto(path);
    await assertValid(page);
    await assertUsable(page);
  }
});
