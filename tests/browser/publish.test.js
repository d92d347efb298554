import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { HtmlValidate } from "html-validate";
import { PANCHI, assertUsable, assertValid, start } from "./harness.js";

const records = [
  { id: "a/b?", game: "Tést Søwing", type: "Artifact", location: "-17, 179", date: "500 BCE", rules: "Sow the pale seeds." },
  { id: "象棋", game: "Test Lines", type: "Artifact", location: "-17, -179", date: "20 CE", content: "试验棋盘 has pale lines." },
  { id: "bare", game: "Test Lines" },
  { id: "A1", game: "Test Men's Morris", type: "Text", location: "30, 31", date: "after 1850", content: "لعبة في أسوان, of wolves and pale dice" },
  { id: "A2", game: "Test Wolf", type: "Text", location: "Egypt", date: "1885", content: "מִשְׂחָק עתיק, tab[ula] lus(oria), スゴロク" },
  { id: "A3", game: "Test Ur", content: "Das Brett\u00adspiel, purely a wolf of Egypt. New lines, Straße", source: "Roe, A.", source_urls: "https://example.org/hiddenword" },
];

let site;
before(async () => {
  site = await start({ records });
  site.run("publish", "whole");
  site.run("publish", "bare", "--without-quotations");
});
after(() => site.stop());

const onDisk = (file) => pathToFileURL(join(site.folder, file)).href;

/** A page from disk, with each request of it that fails or goes to a server. */
async function open(file, settings) {
  const page = await site.open("about:blank", settings);
  const strays = [];
  page.on("requestfailed", (request) => {
    // axe-core tries to fetch the style sheets again, which nothing may do from disk.
    const byAxe = request.resourceType() === "xhr";
    // Leaving a page cancels what it was still loading. A missing file fails with another error.
    const cancelled = request.failure().errorText === "net::ERR_ABORTED";
    if (!byAxe && !cancelled) strays.push(`${request.url()}: ${request.failure().errorText}`);
  });
  page.on("request", (request) => request.url().startsWith("file:") || strays.push(request.url()));
  await page.goto(onDisk(file));
  return { page, strays };
}

const listed = (page) => page.locator(".records tbody tr:visible .id").allInnerTexts();

test("from disk, a search leads to a record, its comparison and its board", async () => {
  const { page, strays } = await open("whole/index.html");
  const follow = async (name, address) => {
    await page.locator("main").getByRole("link", { name }).first().click();
    await page.waitForURL(address);
  };
  await page.getByRole("searchbox").fill("COWRIES");
  await page.keyboard.press("Enter");
  await page.waitForURL("**/evidence.html?q=COWRIES");
  assert.deepEqual(await listed(page), [PANCHI]);
  await follow(/Panchi/, `**/evidence/${PANCHI}.html`);
  await follow("Comparison", "**/compare/*.html");
  assert.match(await page.locator("main").innerText(), /1, 5, or 7/);
  await follow(/^Play it$/, "**/play/*.html");
  assert.match(await page.locator(".needs-program:visible").innerText(), /needs the Ludarium program/);
  assert.ok(await page.locator(".field svg").first().isVisible());
  assert.deepEqual(strays, []);
});

test("the published search finds what the program finds, in the same order", async () => {
  const { page } = await open("whole/evidence.html");
  const words = [
    "test sowing", "棋盘", '"pale seeds"', '"seeds pale"', "pal*", "pal", "(", "Ur", "اسوان", "משחק", "Brettspiel", "すごろく", "tabula lusoria", "strasse",
    "wolf", '"wolves"', "die", "line", "news", "mens morris", "Egypt", "Northern Africa", "pale -wolf", "wolf OR seed", "hiddenword",
  ];
  const queries = [
    ...words.map((q) => new URLSearchParams({ q })), "type=Artifact&type=Rules+text&q=pale", "game=test-lines&missing=period", "mapped=no",
    "from=500+BCE&to=500+BCE", "from=499+BCE&to=100", "from=1880s&to=1880s", "from=1800&to=1900&dates=within", "bbox=170,-20,-170,0", "sort=latest", "id=bare",
  ];
  for (const query of queries) {
    await page.goto(`${onDisk("whole/evidence.html")}?${query}`);
    const served = await (await page.request.get(`${site.origin}/evidence.json?${query}`)).json();
    assert.deepEqual(await listed(page), served.map(({ id }) => id), String(query));
  }
  await page.getByRole("link", { name: "Drop Id: bare" }).click();
  await page.getByText("8 records").waitFor();

  await page.getByRole("searchbox").fill("wolf");
  await page.locator("[name=type]").selectOption("Text");
  await page.getByLabel("From year").fill("1800");
  await page.keyboard.press("Enter");
  await page.waitForURL("**/evidence.html?q=wolf*");
  const found = JSON.parse(site.run("find", "wolf", "--type", "Text", "--from", "1800", "--json")).map(({ id }) => id);
  assert.deepEqual([await listed(page), found], [["A2", "A1"], ["A2", "A1"]]);
  await page.getByText("Cite the records that were found").click();
  assert.match(await page.locator(".citation").innerText(), /\(Words: wolf; From 1800; Type: Text\).*\/evidence\?id=A1&id=A2&as_of=\d+-/);
  await page.goto(`${onDisk("whole/evidence.html")}?from=soon&as_of=1`);
  assert.match((await page.locator(".warning").allInnerTexts()).join(), /Write a year.*as of change 1\./);
});

test("a cited ruleset's address says so if this copy holds another revision", async () => {
  const { page } = await open(`whole/cite/play/${PANCHI}.html`);
  const cited = new URL(await page.locator("a.hash").innerText(), "file:///").search;
  for (const [query, notices] of [[cited, 0], ["?revision=0123", 1], [`${cited}&moves=t5`, 1]]) {
    await page.goto(onDisk(`whole/play/${PANCHI}/index.html`) + query);
    assert.equal(await page.getByText("this copy does not hold").count(), notices, query);
  }
});

test("from disk, the map zooms to a record and the timeline filters", async () => {
  const { page, strays } = await open("whole/map.html");
  await page.getByRole("button", { name: /^2 records around/ }).first().click();
  await page.getByRole("button", { name: /a\/b\?/ }).click();
  await page.locator(".leaflet-popup-content a").click();
  await page.getByRole("heading", { name: "Tést Søwing" }).waitFor();
  await page.goto(onDisk("whole/timeline.html"));
  await page.locator(".columns a").first().click();
  await page.waitForURL("**/evidence.html?from=*");
  assert.deepEqual(await listed(page), ["a/b?"]);
  assert.deepEqual(strays, []);
});

test("published pages load whole from disk, and are valid and usable", async () => {
  const validator = new HtmlValidate({ root: true, extends: ["html-validate:standard"] });
  const whole = ["index", "evidence", "map", "timeline", "audit", "play", "games/panchi", `compare/${PANCHI}`, `play/${PANCHI}`];
  const bare = ["evidence", `evidence/${PANCHI}`, `compare/${PANCHI}`];
  const { page, strays } = await open("whole/about.html", { colorScheme: "dark", viewport: { width: 375, height: 700 } });
  for (const file of [...whole.map((name) => `whole/${name}.html`), ...bare.map((name) => `bare/${name}.html`)]) {
    await page.goto(onDisk(file));
    await assertUsable(page);
    const { results } = await validator.validateString(readFileSync(join(site.folder, file), "utf8"));
    assert.deepEqual(results.flatMap(({ messages }) => messages.map(({ message }) => `${file}: ${message}`)), []);
  }
  assert.deepEqual(strays, []);
});

test("the page about the API is valid and usable", async () => {
  for (const settings of [{}, { colorScheme: "dark", viewport: { width: 375, height: 700 } }]) {
    const page = await site.open("/api", settings);
    await assertValid(page);
    await assertUsable(page);
  }
});
