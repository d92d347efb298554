import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { PANCHI, SHER_BAKAR, assertUsable, assertValid, start } from "./harness.js";

const RULES = "2x6 board. Each player has fourteen pieces. Sowing is clockwise. The youngest player moves first.";
const QUOTATION = '"The board is 2x6. Each player has fifteen pieces. They sow clockwise. Children begin." Tester 1900: 1.';
const record = (id, rules) => ({ id, game: "Test Game", type: "Rules text", rules, content: QUOTATION });

let site;
before(async () => {
  site = await start({ records: [record("T.1", RULES), record("T.2", RULES.replace("2x6", "2x7"))], edit: true });
});
after(() => site.stop());

async function curator(name, settings) {
  const page = await site.open(site.curateAddress, settings);
  await page.getByLabel("Your name").fill(name);
  await page.locator("form[action='/edit/unlock'] button").click();
  await page.goto("/compare/T.1");
  return page;
}

async function assertSound(page) {
  for (const [colorScheme, width] of [["light", 1280], ["dark", 375]]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await assertUsable(page);
  }
}

test("the slip is on Panchi's first screen, and its comparison can be downloaded", async () => {
  const page = await site.open(`/compare/${PANCHI}`, { viewport: { width: 1280, height: 720 } });
  const slip = await page.locator(".differences strong").nth(1).boundingBox();
  assert.ok(slip.y + slip.height < 720);
  const [left, right] = await Promise.all(["#description", "#quotation"].map((id) => page.locator(id).boundingBox()));
  assert.equal(left.y, right.y);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download CSV").click()]);
  assert.match(readFileSync(await download.path(), "utf8"), /1, 5, or 5/);
});

test("without JavaScript, marked words lead across and on to their clause", async () => {
  const page = await site.open(`/compare/${PANCHI}`, { javaScriptEnabled: false });
  await page.locator("#texts a", { hasText: "1, 5, or 5" }).press("Enter");
  assert.match(await page.locator(":target").innerText(), /1, 5, or 7/);
  await page.locator("#texts a.call.differs", { hasText: await page.locator(":target").getAttribute("data-row").then((row) => row.slice(7)) }).first().click();
  await page.locator(".clauses :target", { hasText: "1, 5, or 5" }).waitFor();
});

test("words light up their partners", async () => {
  const page = await site.open(`/compare/${PANCHI}`);
  await page.locator("#texts a", { hasText: "Five pieces per player" }).hover();
  assert.match((await page.locator(".lit").allInnerTexts()).join(" "), /^Five pieces per player[^]*Players have 5 pawns each/);
});

test("a curator confirms in one click, and another changes verdict and passages", async () => {
  const first = await curator("Tester A", { javaScriptEnabled: false });
  await first.locator(".differences").getByRole("button", { name: "Confirm" }).click();
  assert.match(await first.locator(":target").innerText(), /confirmed[^]*review by Tester A/);

  const second = await curator("Tester B");
  await second.getByText("Clause by clause").click();
  await second.getByRole("link", { name: "Review clause 2" }).click();
  await assertValid(second);
  await assertSound(second);
  const [passage, button] = await Promise.all([".choices", ".verdicts"].map((part) => second.locator(part).boundingBox()));
  assert.ok(passage.y + passage.height <= button.y, "On a phone the passages come first");
  await second.getByLabel("Children begin.").check();
  await second.getByLabel("Reason").fill("Children have one fewer.");
  await second.getByLabel("Reason").press("Enter");
  await second.getByRole("button", { name: "partly" }).click();
  assert.match(await second.locator(":target").innerText(), /disputed[^]*Tester A[^]*partly[^]*Tester B[^]*Children begin/);
  assert.equal(JSON.parse(site.run("compare", "T.1", "--json")).reviews.length, 2);
  await assertValid(second);
  await assertSound(second);
});

test("a finding is dismissed with a reason, disputed, and the dismissal retracted in one", async () => {
  const first = await curator("Tester A", { javaScriptEnabled: false });
  const finding = (page) => page.locator(".finding", { hasText: "lists no source" });
  await finding(first).getByRole("link", { name: "With a reason" }).click();
  await first.getByLabel("Reason").fill("It was told, not printed.");
  await first.getByRole("button", { name: "Dismiss" }).click();
  assert.match(await first.locator(".set-aside :target").innerText(), /dismissed[^]*Tester A[^]*told, not printed/);

  const second = await curator("Tester B");
  await second.locator(".set-aside summary").click();
  await finding(second).getByRole("link", { name: "With a reason" }).click();
  await assertValid(second);
  await assertSound(second);
  await second.getByRole("button", { name: "Confirm" }).click();
  assert.match(await second.locator(":target").innerText(), /disputed[^]*dismissed[^]*Tester A[^]*confirmed[^]*Tester B/);
  await assertValid(second);
  await assertSound(second);

  await first.reload();
  await finding(first).getByRole("button", { name: "Retract" }).click();
  await finding(first).locator(".standing.confirmed").waitFor();
  assert.equal(await finding(first).locator(".opinion").count(), 1);
});

test("a curator sees what changed under a rule, and confirms it in one click", async () => {
  const { rules } = JSON.parse(site.run("export", "--json", "--game", "Sher Bakar"))[0];
  const edited = rules.replace("goats move first", "goats always move first").replace("two tiger", "twenty-two tiger");
  const correct = (text) => site.run("correct", SHER_BAKAR, `rules=${text}`, "--by", "Tester A", "--why", "A test");
  correct(edited);
  const page = await curator("Tester B", { javaScriptEnabled: false });
  await page.goto(`/compare/${SHER_BAKAR}`);
  const first = page.locator(".changed li", { hasText: "First move" });
  assert.equal((await first.locator("ins").innerText()).trim(), "always");
  const scripted = await curator("Tester B");
  await scripted.goto(`/compare/${SHER_BAKAR}`);
  await assertValid(scripted);
  await assertSound(scripted);
  await first.getByRole("button", { name: "Confirm" }).click();
  await page.locator("[data-rule=first] .verdict.unattested").waitFor({ state: "attached" });
  assert.equal(await page.locator(".changed li").count(), 2);
});

test("the workbench compares what is pasted", async () => {
  const page = await site.open("/workbench");
  await page.getByLabel("Description").fill(RULES);
  await page.getByLabel("Quotation").fill(QUOTATION);
  await page.getByRole("button", { name: "Compare" }).click();
  assert.match(await page.locator(".differences").innerText(), /fourteen[^]*fifteen/);
  await assertSound(page);
});

test("the audit is filtered by game and by kind", async () => {
  const page = await site.open("/audit", { javaScriptEnabled: false });
  await page.getByLabel("Game").selectOption({ label: "Sher Bakar" });
  await page.getByRole("button", { name: "Filter" }).click();
  await page.getByRole("link", { name: "Citation and source disagree" }).click();
  assert.match(await page.locator(".findings").innerText(), /^1 Sher Bakar[^]*1926a/);
  assert.equal(await page.locator(".findings li").count(), 1);
});

test("the audit is worked by single keys, and without scripts by Tab and Enter", async () => {
  const address = "/audit?game=test-game&standing=unreviewed&kind=differs";
  const standings = () => JSON.parse(site.run("compare", "T.2", "--json")).reviews.map(({ verdict, status }) => `${verdict} ${status}`);
  const page = await curator("Tester A");
  await page.goto(address);
  await page.getByText("c confirm").waitFor();
  await page.keyboard.press("j");
  await page.keyboard.press("d");
  await page.locator(".stored").waitFor();
  await page.waitForLoadState();
  assert.match(await page.locator(":focus").innerText(), /T\.2/);
  await assertValid(page);
  await assertSound(page);
  await page.keyboard.press("u");
  await page.locator(".stored").waitFor({ state: "detached" });

  const plain = await curator("Tester A", { javaScriptEnabled: false });
  await plain.goto(page.url());
  for (const key of ["Tab", "Tab", "Enter"]) await plain.keyboard.press(key);
  await plain.locator(".stored").waitFor();
  await plain.waitForLoadState();
  for (const key of ["Tab", "Tab", "Enter"]) await plain.keyboard.press(key);
  await plain.getByText("Nothing was found").waitFor();
  assert.deepEqual(standings(), ["dismissed retracted", "differs current", "differs current"]);
});

for (const path of [`/compare/${PANCHI}`, `/compare/${SHER_BAKAR}`, "/compare/T.2", "/audit", "/workbench", "/games/test-game"]) {
  test(`${path} is valid and usable, light and wide or dark and narrow`, async () => {
    const page = await site.open(path);
    await assertValid(page);
    await assertSound(page);
  });
}
