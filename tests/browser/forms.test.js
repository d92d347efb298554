import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { assertUsable, start } from "./harness.js";

const records = Array.from({ length: 5 }, (_, index) => ({ id: `T.${index}`, game: "Test Game", rules: "Two test pieces each." }));
const PICTURE = "tests/compatibility/0.1.0/figure.png";
const PHONE = { viewport: { width: 360, height: 700 } };

let site;
before(async () => (site = await start({ records, edit: true })));
after(() => site.stop());

async function curator(name, path, settings) {
  const page = await site.open(site.curateAddress, settings);
  await page.getByLabel("Your name").fill(name);
  await button(page, "Start curating").click();
  await page.goto(path);
  return page;
}

const button = (page, name) => page.getByRole("button", { name });
const description = (page) => page.locator("[name='field:rules']");
const changes = () => JSON.parse(site.run("changes", "--json"));
const stored = (id) => JSON.parse(site.run("export", id, "--json"))[0];

async function edit(page, text) {
  await description(page).fill(text);
  await page.getByLabel("Reason", { exact: true }).fill("Miscounted");
}

async function chooseFigure(page) {
  await page.getByLabel("A PNG or JPEG").setInputFiles(PICTURE);
  await page.getByLabel("Caption").fill("A test board");
  await page.getByLabel("Credit").fill("Tester B");
}

test("a form that was open over a restart comes back, asks for the secret, and goes through", async () => {
  const page = await curator("Tester A", "/edit/evidence/T.0", PHONE);
  await edit(page, "Three test pieces each.\nAnd a second line.");
  await site.restart();
  await button(page, "Save the correction").click();
  assert.equal(await page.getByLabel("Description").inputValue(), "Three test pieces each.\nAnd a second line.");
  await assertUsable(page);
  await page.getByLabel("Secret").fill(new URL(site.curateAddress).searchParams.get("secret"));
  await button(page, "Send it again").click();
  assert.match(page.url(), /\/evidence\/T\.0$/);
  assert.equal(stored("T.0").rules, "Three test pieces each.\nAnd a second line.");
  assert.deepEqual([changes()[0].summary, changes()[0].by], ["Corrected rules of T.0", "Tester A"]);
  await page.goto("/edit");
  await button(page, "Stop curating as Tester A").waitFor();
});

test("the second of two people sees both texts, and must choose", async () => {
  const first = await curator("Tester A", "/edit/evidence/T.1");
  const second = await curator("Tester B", "/edit/evidence/T.1", PHONE);
  await edit(first, "Three test pieces each.");
  await edit(second, "Four test pieces each.");
  await button(first, "Save the correction").click();
  for (let tries = 0; tries < 2; tries++) {
    await button(second, "Save the correction").click();
    assert.match(await second.locator(".rivals").innerText(), /Tester A[^]*Three test[^]*Four test/);
    assert.equal(stored("T.1").rules, "Three test pieces each.");
  }
  await assertUsable(second);
  await second.getByLabel("Use my text").check();
  await button(second, "Save the correction").click();
  assert.equal(stored("T.1").rules, "Four test pieces each.");
});

test("Enter saves the form and does not settle an import's conflict, which takes one click", async () => {
  site.run("correct", "T.2", "rules=Ours.", "--by", "Tester B", "--why", "A test");
  writeFileSync(join(site.folder, "later.json"), JSON.stringify([{ ...records[2], rules: "The file's." }]));
  site.run("import", "later.json");
  const page = await curator("Tester A", "/edit/evidence/T.2", { javaScriptEnabled: false });
  await page.locator("[name='field:date']").fill("1900");
  await page.getByLabel("Reason", { exact: true }).fill("Dated");
  await page.getByLabel("Reason", { exact: true }).press("Enter");
  await page.waitForURL(`${site.origin}/evidence/T.2`);
  assert.equal(changes()[0].summary, "Corrected date of T.2");
  await page.goto("/edit/evidence/T.2");
  await button(page, "Take the file’s text").click();
  assert.equal(stored("T.2").rules, "The file's.");
});

test("without scripts, opening the editor and attaching a figure keep an edit", async () => {
  const page = await curator("Tester A", "/edit/evidence/T.3", { javaScriptEnabled: false });
  await edit(page, "Five test pieces each.");
  await Promise.all([page.context().waitForEvent("page"), page.getByRole("link", { name: "Open the editor" }).click()]);
  await chooseFigure(page);
  await button(page, "Attach the figure").click();
  assert.match(await page.getByRole("status").innerText(), /figure is attached/);
  await button(page, "Save the correction").click();
  assert.equal(stored("T.3").rules, "Five test pieces each.");
  assert.equal(await page.locator("figure.plate").count(), 1);
});

test("a double click stores once, and ends on the page of success", async () => {
  const page = await curator("Tester A", "/edit/evidence/T.4");
  /** The first answer is held back, as on a slow line, so that the second click really sends the form again. */
  async function doubleClick(name) {
    const [before, sent] = [changes().length, []];
    const devtools = await page.context().newCDPSession(page);
    devtools.on("Fetch.requestPaused", async ({ requestId, request }) => {
      if (request.method === "POST" && sent.push(request.url) === 1) return;
      await devtools.send("Fetch.continueRequest", { requestId });
    });
    await devtools.send("Fetch.enable", { patterns: [{ urlPattern: "*/edit/*", requestStage: "Response" }] });
    await button(page, name).scrollIntoViewIfNeeded();
    const { x, y } = await button(page, name).boundingBox();
    const loaded = page.waitForEvent("load");
    await page.mouse.click(x + 5, y + 5);
    while (sent.length === 0) await pause(10);
    await page.mouse.click(x + 5, y + 5, { clickCount: 2 });
    await loaded;
    await devtools.detach();
    assert.ok(sent.length >= 2, `${name} was sent only once`);
    assert.equal(changes().length, before + 1);
  }

  await chooseFigure(page);
  await doubleClick("Attach the figure");
  assert.equal(await page.locator("figure.plate").count(), 1);

  await page.goto("/edit/new");
  await page.locator("[name='field:id']").fill("N.1");
  await page.locator("[name='field:game']").fill("New Game");
  await edit(page, "One test piece each.");
  await doubleClick("Add the record");
  assert.match(page.url(), /\/evidence\/N\.1$/);

  await page.goto("/edit");
  await page.getByLabel("Files").setInputFiles({ name: "sheet.csv", mimeType: "text/csv", buffer: Buffer.from("id,game\nS.1,Sheet Game\n") });
  await button(page, "Preview").click();
  await doubleClick("Confirm and store");
  await page.getByRole("heading", { name: "Imported" }).waitFor();
});
