import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, before, test } from "node:test";
import { PANCHI, assertUsable, assertValid, start } from "./harness.js";

const record = (id, game, location, date) => ({ id, game, location, date });
const records = [
  record("well-1", "Test Holes", "30, 31", "3100 BCE - 2900 BCE"),
  record("well-2", "Test Holes", "30, 31", "2950 BCE - 2500 BCE"),
  record("next-door", "Test Holes", "30.0001, 31", "50 BCE - 50 CE"),
  record("north", "Test Holes", "31, 31", "1850"),
  record("west-isle", "Test Shells", "-17, 179", "1840 - 1860"),
  record("east-isle", "Test Shells", "-17, -179", "2020"),
  record("nowhere", "Test Track", "A region", ""),
  { ...record("named", "Test Seeds", "Nepal", "1900"), rules: "2x6 board. Four counters in each hole. Testers sow clockwise." },
  { ...record("found", "Test Seeds", "28, 85", "1800"), rules: "2x6 board. Four counters in each hole. Testers sow anti-clockwise." },
];

let site;
before(async () => (site = await start({ records })));
after(() => site.stop());

/** West, south, east and north of what the map shows. */
const box = async (page) => new URL(await page.locator("#search-area").getAttribute("href")).searchParams.get("bbox").split(",").map(Number);

/** Does something to the map, and gives the box once it has come to rest somewhere else. */
async function moved(page, action) {
  const link = await page.locator("#search-area").getAttribute("href");
  await action();
  await page.waitForFunction((link) => document.querySelector("#search-area").getAttribute("href") !== link, link);
  await page.waitForFunction(() => !document.querySelector(".leaflet-zoom-anim, .leaflet-pan-anim"));
  return box(page);
}

async function middleOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 6 });
  await page.mouse.up();
}

test("the bundled map files are those of their packages", () => {
  const packages = readdirSync("static/vendor");
  assert.deepEqual(packages, ["leaflet", "leaflet.markercluster", "world-atlas"]);
  for (const name of packages) {
    const files = readdirSync(`static/vendor/${name}`);
    assert.ok(files.some((file) => /LICEN[CS]E/.test(file)), `${name} has its licence`);
    for (const file of files) {
      const original = `node_modules/${name}/${/\.(js|css)$/.test(file) ? "dist/" : ""}${file}`;
      assert.ok(readFileSync(`static/vendor/${name}/${file}`).equals(readFileSync(original)), `${file} differs from ${original}`);
    }
  }
});

test("a cluster opens by zooming, and then lists every record of points that never part", async () => {
  const page = await site.open("/map");
  await page.getByRole("button", { name: /^4 records around/ }).click();
  await page.getByRole("button", { name: /^3 records around/ }).click();
  const links = page.locator(".leaflet-popup-content a");
  await links.first().waitFor();
  assert.deepEqual((await links.allInnerTexts()).sort(), ["Test Holes next-door", "Test Holes well-1", "Test Holes well-2"]);
  await assertUsable(page);

  await links.filter({ hasText: "well-2" }).click();
  await page.waitForURL("**/evidence/well-2");
  await page.goBack();
  await page.getByRole("button", { name: /^3 records around/ }).waitFor();
});

test("a region is hollow beside a point, countries are named, and a rule gives the marks their shapes", async () => {
  const page = await site.open("/map?game=test-seeds&bbox=40,0,130,50", { viewport: { width: 375, height: 700 } });
  const kinds = () => page.locator("#map .symbol").evaluateAll((all) => all.map((own) => `${own.classList} ${own.firstChild.tagName}`));
  assert.deepEqual(await kinds(), ["symbol s0 circle", "symbol s0 hollow circle"]);
  assert.ok((await page.locator("#map .country").allTextContents()).includes("India"));
  await page.getByLabel("Colour by a rule").selectOption("direction");
  await page.getByRole("button", { name: "Colour", exact: true }).click();
  await page.waitForURL(/colour=direction/);
  assert.deepEqual(await kinds(), ["symbol s1 polygon", "symbol s2 hollow polygon"]);
  await assertValid(page);
  await assertUsable(page);
});

test("the land is drawn where it is", async () => {
  const isLandAt = async (lat, lon) => {
    const page = await site.open(`/map?bbox=${lon - 1},${lat - 1},${lon + 1},${lat + 1}`);
    return page.evaluate(([x, y]) => {
      const holds = ({ left, right, top, bottom }) => left <= x && x < right && top <= y && y < bottom;
      const tile = [...document.querySelectorAll("#map canvas")].find((canvas) => holds(canvas.getBoundingClientRect()));
      const { left, top } = tile.getBoundingClientRect();
      return tile.getContext("2d").getImageData(x - left, y - top, 1, 1).data[3] > 0;
    }, await middleOf(page.locator("#map")));
  };
  assert.deepEqual([await isLandAt(35.1, 33.1), await isLandAt(34, 33.1), await isLandAt(67, -178)], [true, false, true]);
});

test("the keyboard moves and zooms the map, and reaches a record", async () => {
  const page = await site.open("/map?id=north");
  await page.locator("#map").focus();
  const first = await box(page);
  const east = await moved(page, () => page.keyboard.press("ArrowRight"));
  assert.ok(east[0] > first[0]);
  const closer = await moved(page, () => page.keyboard.press("Equal"));
  assert.ok(closer[2] - closer[0] < 0.6 * (east[2] - east[0]));
  for (const key of ["Tab", "Enter", "Escape", "Space", "Enter"]) await page.keyboard.press(key);
  await page.waitForURL("**/evidence/north");
});

test("the map is dragged across 180°, and what is in view becomes the search", async () => {
  const page = await site.open("/map?bbox=150,-25,175,-10&to=2100", { reducedMotion: "reduce" });
  const [x, y] = await middleOf(page.locator("#map"));
  const [west, , east] = await moved(page, () => drag(page, [x + 200, y], [x - 150, y]));
  assert.ok(west > 0 && east < 0, `${west} to ${east}`);
  await page.getByRole("link", { name: "Search this area" }).click();
  await page.waitForURL((address) => address.searchParams.get("bbox").startsWith(`${west},`));
  assert.deepEqual(await page.locator(".places a").allTextContents(), ["Test Shells east-isle", "Test Shells west-isle"]);
  await page.getByRole("button", { name: /east-isle|^2 records around/ }).waitFor();
  assert.equal(new URL(page.url()).searchParams.get("to"), "2100");
});

test("fingers pinch the map and tap a place", async () => {
  const page = await site.open("/map?id=north", { hasTouch: true, viewport: { width: 375, height: 800 } });
  const [x, y] = await middleOf(page.locator("#map"));
  const screen = await page.context().newCDPSession(page);
  const touch = (type, apart) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: apart ? [{ x: x - apart, y }, { x: x + apart, y }] : [] });
  const first = await box(page);
  const closer = await moved(page, async () => {
    await touch("touchStart", 30);
    for (const apart of [50, 80, 120]) await touch("touchMove", apart);
    await touch("touchEnd");
  });
  assert.ok(closer[2] - closer[0] < 0.6 * (first[2] - first[0]));
  await page.getByRole("button", { name: "Test Holes north" }).tap();
  await page.locator(".leaflet-popup-content a").tap();
  await page.waitForURL("**/evidence/north");
});

test("without JavaScript the map's discs lead closer, and then to the records", async () => {
  const page = await site.open("/map", { javaScriptEnabled: false });
  await page.getByRole("link", { name: /^4 records around/ }).click();
  await page.getByRole("link", { name: /^3 records around/ }).click();
  await page.waitForURL("**/evidence?bbox=*");
  assert.equal(await page.locator(".records tbody tr").count(), 3);
});

test("a column of the timeline keeps its years, and a drag keeps those of several", async () => {
  const page = await site.open("/timeline");
  const column = (years) => page.getByRole("link", { name: new RegExp(`^${years}:`) });
  await drag(page, await middleOf(column("200–1 BCE")), await middleOf(column("2600–2401 BCE")));
  await page.waitForURL("**/timeline?from=2600+BCE&to=1+BCE");
  assert.equal(await page.locator(".lane").count(), 2);
  await column("100–1 BCE").click();
  await page.waitForURL("**/timeline?from=100+BCE&to=1+BCE");
  await page.locator(".lane a").click();
  await page.waitForURL("**/evidence/next-door");
});

test("saved figures are well-formed SVG", async () => {
  const page = await site.open("/about");
  for (const path of ["/map.svg", "/timeline.svg", "/timeline.svg?q=unheard", "/land.svg"]) {
    const text = await (await page.request.get(path)).text();
    const root = (text) => new DOMParser().parseFromString(text, "image/svg+xml").querySelector("parsererror")?.textContent;
    assert.equal(await page.evaluate(root, text), undefined, path);
  }
});

test("maps and timelines are valid and usable, also in the dark on a phone", async () => {
  for (const settings of [{}, { colorScheme: "dark", viewport: { width: 375, height: 700 } }]) {
    const page = await site.open("/about", settings);
    for (const path of ["/map", "/map?q=unheard", "/timeline?colour=direction", "/timeline?q=unheard", `/evidence/${PANCHI}`, "/games/test-holes"]) {
      await page.goto(path);
      await assertValid(page);
      await assertUsable(page);
    }
  }
});
