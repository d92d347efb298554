import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PANCHI, SHER_BAKAR, assertUsable, assertValid, start } from "./harness.js";

// Without motion, the computer's moves are not paced for the eye.
const QUICK = { reducedMotion: "reduce" };
const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true };

let site;
before(async () => (site = await start()));
after(() => site.stop());

const status = (page) => page.locator("#status").textContent();
const moves = (page) => new URL(page.url()).searchParams.get("moves");
const settled = (page) => page.waitForFunction(() => document.querySelector("#game:not([aria-busy], .thinking)"));

/** Clicks with the real mouse, without the waits of a locator, since a game has hundreds of moves. */
async function press(page, selector, options) {
  const { x, y, width, height } = await page.evaluate((css) => document.querySelector(css).getBoundingClientRect().toJSON(), selector);
  await page.mouse.click(x + width / 2, y + height / 2, options);
  await settled(page);
}

async function switchRule(page, rule, words) {
  await page.locator(`#rule-${rule} summary`).click();
  await page.locator(`#rule-${rule}`).getByRole("button", { name: words }).click();
}

async function playToTheEnd(page, preferences) {
  for (let presses = 0; presses < 1500; presses++) {
    const next = await page.evaluate((all) => all.find((css) => document.querySelector(css)), preferences);
    if (!next) return;
    await press(page, next);
  }
  assert.fail("The game did not end.");
}

test("Panchi with one piece each is played to the end against the computer, and its address replays it", async () => {
  const page = await site.open(`/play/${PANCHI}?seed=3&set=pieces=1`, { ...QUICK, viewport: { width: 1280, height: 900 } });
  await page.getByLabel("Who plays").selectOption("Red against the computer");
  await settled(page);
  await page.getByLabel("The computer’s strength").selectOption("Weak");
  await settled(page);
  await playToTheEnd(page, ["#throw", ".controls button.landing", "button.movable"]);
  assert.match(await status(page), /^Won by (Red|Black)$/);
  assert.match(await page.getByRole("region", { name: "Ending" }).textContent(), /moves all five of their pieces beyond the final space/);
  const again = await site.open(page.url());
  assert.equal(await status(again), await status(page));
  assert.equal(await again.locator("#history ol").getAttribute("start"), String(moves(page).split(".").length));
});

test("Sher Bakar is played to the end by two people with the mouse", async () => {
  const page = await site.open(`/play/${SHER_BAKAR}`, { ...QUICK, viewport: { width: 1280, height: 900 } });
  // Each side takes a capture if it has one, and otherwise a move that a fixed series of numbers picks.
  for (let series = 1; !(await status(page)).startsWith("Won"); series = (series * 48271) % 2147483647) {
    const { legal } = await (await page.request.get(page.url().replace(SHER_BAKAR, `${SHER_BAKAR}.json`))).json();
    const move = legal.find(({ text }) => text.includes("captures")) ?? legal[series % legal.length];
    const piece = `.controls [aria-label="Pick up ${move.notation.split("-")[0]}"]`;
    if (await page.locator(piece).count()) await press(page, piece);
    await press(page, `.controls [name=move][value="${move.notation}"]`);
  }
  assert.equal(await status(page), "Won by Tigers");
  assert.match(await page.getByRole("region", { name: "Ending" }).textContent(), /capture all the goat-pieces/);
});

test("without JavaScript a piece is moved, the computer answers, and undo takes both back", async () => {
  const page = await site.open(`/play/${SHER_BAKAR}`, { javaScriptEnabled: false });
  await page.getByLabel("Who plays").selectOption("Goats against the computer");
  await page.getByRole("button", { name: "Set" }).click();
  await page.getByRole("button", { name: "Pick up b2" }).click();
  await page.locator(".board").getByRole("button", { name: "from b2 to a1" }).click();
  assert.match(moves(page), /^b2-a1\.c[15]-/);
  assert.equal(await status(page), "Goats to move");
  await page.getByRole("link", { name: "Undo" }).click();
  assert.equal(moves(page), null);
});

test("the keyboard picks a piece up, steers it and puts it down", async () => {
  const page = await site.open(`/play/${SHER_BAKAR}`);
  const key = async (name) => {
    await page.keyboard.press(name);
    await settled(page);
    return page.evaluate(() => document.activeElement.getAttribute("aria-label"));
  };
  await page.getByRole("button", { name: "Pick up b4" }).focus();
  assert.equal(await key("ArrowDown"), "Pick up b2");
  assert.match(await key("Enter"), /^A goat moves from b2/);
  await key("Escape");
  assert.equal(await page.locator(".selected").count(), 0);
  await page.getByRole("button", { name: "Pick up b2" }).focus();
  await key(" ");
  assert.match(await key("Enter"), /^Pick up c[15]$/);
  assert.match(await page.locator("#announcer").textContent(), /A goat moves from b2.*Tigers to move/);
});

test("on a phone a throw is entered by hand, and a switched rule lets the 7 enter", async () => {
  const page = await site.open(`/play/${PANCHI}`, PHONE);
  await page.getByText("Enter a throw by hand").tap();
  await page.getByRole("button", { name: "7 mouths up" }).tap();
  await settled(page);
  await page.locator(".latest", { hasText: "A throw of 7 does not enter a piece" }).waitFor();
  await switchRule(page, "entry-throws", "1, 5 or 7");
  await settled(page);
  await page.locator(".controls button.landing").tap();
  await settled(page);
  await page.locator(".board > .piece").waitFor();
  assert.equal(moves(page), "t7.hand-a1");
});

test("a tap on the old board does not undo a rule's switch that is still on its way", async () => {
  const page = await site.open(`/play/${PANCHI}?moves=t7`);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(/entry-throws/, (route) => held.then(() => route.continue()));
  await switchRule(page, "entry-throws", "1, 5 or 7");
  await page.locator("#game a[href^='/play/'][href*='?']").first().dispatchEvent("click");
  release();
  await settled(page);
  assert.match(page.url(), /entry-throws/);
});

test("a refused move shows its rule, and Back returns to the position before a move", async () => {
  const page = await site.open(`/play/${SHER_BAKAR}?moves=b2-a1`, { viewport: { width: 1280, height: 900 } });
  await press(page, '[aria-label="Pick up c1"]');
  await press(page, '.controls [value="c1-c3"]');
  assert.match(await page.locator(".refusal").textContent(), /no goat on c2 to hop over/);
  await press(page, '[aria-label="Pick up c1"]');
  await press(page, '.controls [value="c1-c2"]');
  await page.goBack();
  await page.getByRole("heading", { name: "Tigers to move" }).waitFor();
});

test("on a phone the turn, the board, what to do and a loss among four players share the screen", async () => {
  for (const javaScriptEnabled of [true, false]) {
    const page = await site.open("/play/DLP.Evidence.827?seed=32&human=1&moves=t5.t2.hand-s10.s10-r11", { ...PHONE, ...QUICK, javaScriptEnabled });
    await page.getByRole("button", { name: "r11 → q11" }).tap();
    await page.locator("#throw").waitFor();
    for (const part of ["#status", ".field .board", "#throw", ".totals .loss", ".turns > :first-child"]) {
      const { y, height } = await page.locator(part).boundingBox();
      assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `${part} is at ${y}`);
    }
  }
});

test("on a phone the opening says what to do on the first screen, and covers no piece", async () => {
  for (const record of [831, 1178, 1389]) {
    const page = await site.open(`/play/DLP.Evidence.${record}`, PHONE);
    const [task, board] = [await page.locator(".doing").boundingBox(), await page.locator(".field .board").boundingBox()];
    assert.ok(task && board && task.y + task.height <= Math.min(board.y, PHONE.viewport.height), `${record}`);
  }
});

test("a double click throws once, and an arrow key on a list changes nothing yet", async () => {
  const page = await site.open(`/play/${PANCHI}?seed=1822`);
  await press(page, "#throw");
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.getByLabel("Who plays").press("ArrowDown");
  await settled(page);
  assert.equal(moves(page), "t.pass");
  assert.doesNotMatch(page.url(), /human/);
});

test("a game that was left for the comparison is offered again", async () => {
  const page = await site.open(`/play/${SHER_BAKAR}?seed=5&moves=b2-a1.c5-c4`);
  await page.getByRole("link", { name: "Comparison" }).click();
  await page.getByRole("navigation", { name: "This record" }).getByRole("link", { name: "Play" }).click();
  await page.getByRole("link", { name: "Return to your unfinished game" }).click();
  await settled(page);
  assert.equal(moves(page), "b2-a1.c5-c4");
});

test("a move and a sowing are animated, unless the reader prefers no motion", async () => {
  for (const [path, control] of [[`${SHER_BAKAR}?from=b2`, "button.target"], ["DLP.Evidence.758", "button.movable"]]) {
    for (const reducedMotion of ["no-preference", "reduce"]) {
      const page = await site.open(`/play/${path}`, { reducedMotion });
      await page.evaluate(() => {
        const { animate } = Element.prototype;
        Element.prototype.animate = function (...details) {
          window.hasMoved = true;
          return animate.apply(this, details);
        };
      });
      await press(page, control);
      await page.locator(".motion").waitFor({ state: "detached" });
      assert.equal(await page.evaluate(() => window.hasMoved ?? false), reducedMotion !== "reduce", path);
    }
  }
});

test("the pages of play are valid and usable, in the dark and on a phone too", async () => {
  const paths = [
    "/play",
    `/play/${PANCHI}?reading=quoted&moves=t1.hand-a1.t5`,
    `/play/${PANCHI}/parting/entry-throws`,
    `/play/${SHER_BAKAR}?moves=b2-a1.c1-e3&move=e3-e2`,
  ];
  for (const [index, path] of paths.entries()) {
    await assertValid(await site.open(path));
    for (const settings of [PHONE, { colorScheme: index % 2 ? "dark" : "light" }]) await assertUsable(await site.open(path, settings));
  }
});

test("the first visit enters a 7 as quoted, and a rule's experiment sharpens without a reload", async () => {
  const page = await site.open(`/play/${PANCHI}`, QUICK);
  await page.getByRole("link", { name: "As quoted" }).click();
  await settled(page);
  await page.getByText("Enter a throw by hand").click();
  await page.getByRole("button", { name: "7 mouths up" }).click();
  await page.getByRole("button", { name: "Enter on a1" }).click();
  await page.locator(".board > .piece").waitFor();
  await page.locator("#rule-entry-throws").getByRole("link", { name: "Does it matter?" }).click();
  await page.getByText("All figures").click();
  const stage = await page.locator(".experiment").getAttribute("data-stage");
  await page.locator(`.experiment:not([data-stage="${stage}"]) #experiment-figures[open]`).waitFor();
});
