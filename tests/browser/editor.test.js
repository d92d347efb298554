import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { SHER_BAKAR, assertUsable, assertValid, start } from "./harness.js";

/** The record of the tutorial, as it stands there. */
const LESSON = readFileSync("docs/editor.md", "utf8").match(/^> .*/gm).map((line) => line.slice(2)).join(" ");
const records = [
  { id: "T.1", game: "Wolf and Sheep", rules: LESSON },
  { id: "T.2", game: "Test Kite", rules: "The test board is a kite. Each player has three pieces. Three in a row win. Some test players use four pieces and longer rows. Cheats are fined." },
  { id: "T.3", game: "Test Relic", rules: "A test board of three rows of ten squares." },
  { id: "T.4", game: "Test Cousin", content: "The test cousins throw four sticks." },
  { id: "T.6", game: "Test Court", rules: "6x6 board, with diagonals. Chief (king) x1: one cell in any direction; Cart (chariot) x2: moves like a rook; Pâge (pawn) x6: one cell forward. Whoever checkmates the other wins. Castling is allowed. A Pâge that reaches the edge reverses." },
  { id: "T.sown", game: "Test Cups", rules: "2x6 board. Testers sow clockwise, but never on a Monday." },
  { id: "T.7", game: "Test Run", rules: "3x9 board. Two men per side race. Four cowries serve as dice. After three tries, 4 or 8 lets a man in." },
  { id: "T.5", game: "Test Secret", rules: "The hidden test words tell of two tigers." },
];
const LAPTOP = { viewport: { width: 1280, height: 720 } };

let site, page;
before(async () => {
  site = await start({ records, edit: true });
  page = await site.open("/", LAPTOP);
  await unlock(page);
});
after(() => site.stop());

async function unlock(own) {
  await own.goto(site.curateAddress);
  await own.getByLabel("Your name").fill("Ada");
  await own.getByRole("button", { name: "Start curating" }).click();
}

const settled = () => page.waitForSelector(".panes[aria-busy=false]");
const panel = () => page.locator(".panel");
const file = async () => (await page.request.get(`${page.url()}/ruleset.toml`)).text();
const data = async () => (await (await page.request.get(`${page.url()}/state.json`)).json()).file;

async function click(name, within = page) {
  await within.getByRole("button", { name }).first().click();
  await settled();
}

async function begin(query, name) {
  await page.goto(`/edit/editor?${query}`);
  await click(name);
}

async function fill(label, text) {
  await page.getByLabel(label, { exact: true }).first().fill(text);
  await settled();
}

async function points(...names) {
  for (const name of names) await page.locator(`.targets [data-key="${name.replace("+", "")}"]`).click({ modifiers: name[0] === "+" ? ["Shift"] : [] });
  await settled();
}

const sentence = (words) => page.locator(".sentence", { hasText: words }).press("Enter");
const unfold = (words) => page.locator("summary", { hasText: words }).click();

async function upload(text) {
  const path = join(site.folder, "upload.toml");
  writeFileSync(path, text);
  await page.goto("/edit/editor");
  await page.getByLabel("A ruleset file").setInputFiles(path);
  await click("Open it in the editor");
}

async function save() {
  await click("Save…");
  for (const box of await page.getByLabel("I have read").all()) await box.check();
  await fill("Reason", "A test");
  await page.getByRole("button", { name: "Save it in" }).click();
  await page.waitForURL(/\/rulesets\//);
}

test("the tutorial leads from a record to a saved game", async () => {
  await page.goto("/evidence/T.1");
  await page.getByRole("link", { name: "Make it playable" }).click();
  await assertValid(page);
  await assertUsable(page);
  await click("A hunt");
  await assertUsable(page);
  await sentence("stands in the middle");
  await click("On c3");
  await click("Next sentence");
  await click(/^Starting points of the prey pieces$/);
  await click("Clear");
  await points("a1", "+e1", "c2");
  await assertUsable(page);
  await sentence("may also hop");
  await assertUsable(page);
  await unfold("Put a custom rule together");
  await click("A piece may hop over one of its own");
  assert.match(await page.locator(".reads").innerText(), /^For each move that could be chosen, if .* it is allowed\.$/);
  await assertUsable(page);
  await sentence("Shepherds");
  await unfold("Set them aside");
  await click("It gives no rule of play.");
  assert.deepEqual(await page.locator(".sentence.open").allInnerTexts(), []);
  assert.equal(await page.locator(".stage .piece").count(), 7);

  await page.getByRole("button", { name: "Try it" }).click();
  await page.getByRole("link", { name: "Back to the editor" }).click();
  await settled();
  await save();
  const saved = site.run("ruleset", "show", "T.1");
  for (const part of ['labelled = "Read by Ada', 'value = ["a1", "b1", "c1", "d1", "e1", "c2"]', "between(from, here)", 'examined = ["description"]']) assert.ok(saved.includes(part), saved);
  assert.match(site.run("simulate", "T.1", "--games", "3"), /3 games/);

  await begin("record=T.1", "Change it");
  await click(/^Board/, panel());
  await fill("Up", "6");
  await click("Save…");
  assert.match(await page.locator(".difference").innerText(), /5 × 5 points.* becomes .*5 × 6 points/);
  await assertUsable(page);
});

test("a board is drawn, selected words give a rule, and a fault stands at its field", async () => {
  await begin("record=T.2", "A game of lines");
  await click(/^Board/, panel());
  await click("Draw points and lines");
  await points("c1", "c3", "c3", "c5", "a3", "e3", "a3", "c5", "b1");
  // The last line is finished with the keyboard, at b5.
  for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await settled();
  const drawn = Object.values((await data()).rules.board).find((own) => own.value).value;
  assert.deepEqual(drawn.lines.map((line) => line.join(" ")), ["c1 c3 c5", "a3 b3 c3 e3", "a3 b4 c5", "b1 b3 b4 b5"]);
  await assertUsable(page);

  await click("Rubber");
  await points("b4");
  await click("Bent line");
  await points("a3", "b1", "c1", "e3", "e3");
  const redrawn = Object.values((await data()).rules.board).find((own) => own.value).value;
  assert.deepEqual(redrawn.lines.slice(2).map((line) => line.join(" ")), ["a3 c5", "b1 b3 b5", "a3 b1 c1 e3"]);
  await click("Draw squares");
  await points("a1", "+d3", "b2");
  assert.deepEqual(Object.values((await data()).rules.board).find((own) => own.value).value.rows, ["####", "#.##", "####"]);

  await click("Done");
  await click(/^Pieces/, panel());
  await page.locator(".blank input").fill("1");
  assert.equal(await panel().locator(".fault").innerText(), "Give a whole number from 2 to 64.");
  const words = await page.locator(".sentence").first().boundingBox();
  await page.mouse.move(words.x + 5, words.y + 8);
  await page.mouse.down();
  await page.mouse.move(words.x + words.width * 0.45, words.y + 8, { steps: 4 });
  await page.mouse.up();
  assert.equal(await page.locator("blockquote").innerText(), "The test board");

  await sentence("Some test players");
  await click("They give a variant");
  await page.getByLabel("Add a rule that it changes").selectOption("pieces");
  await page.locator(".blank input").fill("4");
  await page.getByLabel("Add a rule that it changes").selectOption("line-length");
  await page.locator(".blank input").last().fill("4");
  await sentence("Cheats");
  await click("They give a rule that cannot be played");
  assert.match(await page.locator("[data-key$='.why'] .fault").innerText(), /^Give the reason/);
  await fill("Why it cannot be played", "Nobody can cheat here.");
  await fill("What it says, in your own words", "A cheat pays");
  await click("Turn the board");
  const { variants, turned } = await data();
  assert.deepEqual([variants["other-way"].set, turned], [{ pieces: 4, "line-length": 4 }, 90]);
  assert.equal(await page.locator(".notice.sound").count(), 1);
});

test("a file opens with nothing lost, and work survives a restart", async () => {
  const text = `# A comment of mine.\nnovelty = 1.0\n${site.run("ruleset", "show", SHER_BAKAR)}`;
  await upload(text);
  assert.equal(await file(), text);
  await site.restart();
  await click("Turn the board");
  assert.match(await page.getByRole("alert").first().innerText(), /not kept yet/);
  const other = await page.context().newPage();
  await unlock(other);
  await other.close();
  await click("Try again");
  await page.getByText("Kept as unfinished work").waitFor();
  await page.reload();
  assert.equal((await file()).replace("turned = 90\n", ""), text);
  assert.equal((await data()).turned, 90);
  await click("Names", page.locator(".to-mend"));
  await click("Take it out");
  await page.locator(".notice.sound").waitFor();
});

test("a reconstruction takes words from its own game's records, and from others by analogy", async () => {
  await begin("game=Test+Relic", "A race");
  await sentence("three rows");
  await click("Set: Board");
  await click("Rows of squares");
  await page.getByLabel("Search the records").fill("cousins");
  await click(/^Search$/);
  await sentence("four sticks");
  await click("Set: Dice");
  await click("Sticks, or other lots");
  await click("This is what the words say");
  await fill("Reason", "A test analogy.");
  const missing = page.locator(".needed li");
  while (await missing.count()) {
    await click(/./, missing.first());
    await click(/./, page.locator(".panel .form .form").filter({ has: page.locator(".answer") }));
    const title = await panel().locator("h2").innerText();
    if (title === "Routes") {
      await points("a1", "j1", "j2", "a2");
      await click("Turned round");
    }
  }
  assert.doesNotMatch(await page.locator(".to-mend").innerText(), /by-throw|entry-square/);
  await click("Where a piece enters");
  await click(/first square/, panel());
  const { rules } = await data();
  assert.deepEqual(rules.routes.assumed.value, [["a1", "j1", "j2", "a2"], ["j3", "a3", "a2", "j2"]]);
  assert.deepEqual([rules.board.stated.from[0].record, rules.dice.analogy.from[0].record], ["T.3", "T.4"]);
  assert.deepEqual(await page.locator(".to-mend").allInnerTexts(), []);
  await save();
});

test("unfinished work is for curators only, and closes when its record is suppressed", async () => {
  await begin("record=T.5", "A hunt");
  const address = page.url();
  const visitor = await site.open("/");
  for (const path of ["", "/state.json", "/ruleset.toml", "/trial"]) assert.equal((await visitor.request.get(address + path)).status(), 403);
  site.run("suppress", "T.5", "--by", "Ada", "--why", "A test");
  for (const path of ["", "/state.json", "/ruleset.toml", "/trial"]) assert.equal((await page.request.get(address + path)).status(), 403);
  await page.goto("/edit/editor");
  assert.doesNotMatch(await page.locator("main").innerText(), /Test Secret/);
  site.run("verify");
});

test("a value that the words do not give is not put down to them", async () => {
  await begin("record=T.6", "Chess, tafl");
  await sentence("6x6 board");
  await click(/6 × 6/, page.locator(".offers"));
  assert.match(await panel().locator(".warning").innerText(), /tell of diagonals, and the board has none/);
  await sentence("Castling");
  await click("Set: Castling");
  await click("The king may castle");
  assert.equal(await page.getByLabel("With the").inputValue(), "");
  assert.equal((await data()).rules.castling, undefined);
  await page.getByLabel("With the").selectOption("cart");
  await click("This is what the words say");
  assert.deepEqual((await data()).rules.castling.described.value, { with: "cart" });

  await sentence("reverses");
  await click("A piece that reaches either edge", page.locator(".offers"));
  assert.match(await page.locator(".reads").innerText(), /^[^(]* kind Pâge and [^(]* is either among [^(]*$/);

  await begin("record=T.7", "A race");
  await sentence("three tries");
  await fill("Search the rules", "entering");
  await click("Set: Entering a piece");
  assert.deepEqual((await data()).rules["entry-throws"].described.value, []);
});

test("a new condition says something, and no list offers the same words twice", async () => {
  await begin("record=T.7", "A race");
  await sentence("three tries");
  await unfold("Put a custom rule together");
  await click("Several throws are made", page.locator("details[open]"));
  await click("Add a condition");
  assert.match(await page.locator(".reads").innerText(), / and the throw is 1:/);
  const lists = await page.locator(".clause select").evaluateAll((all) => all.map((own) => [...own.options].map((option) => option.text)));
  assert.ok(lists.length > 3);
  assert.deepEqual(lists.flatMap((own) => own.filter((text, index) => own.indexOf(text) < index)), []);
});

test("a draft and a saved ruleset open in the editor with one click", async () => {
  await page.goto("/draft/T.7");
  await click("Finish it in the editor");
  assert.equal((await data()).family, "race");
  await page.goto(`/rulesets/${SHER_BAKAR}`);
  await click("Open in the editor");
  assert.equal((await data()).evidence, SHER_BAKAR);
});

test("the editor keeps a draft's warning that a sentence is played only in part", async () => {
  await page.goto("/draft/T.sown");
  await click("Finish it in the editor");
  assert.equal(await page.locator(".text .sentence .open").innerText(), ", but never on a Monday.");
  await click("Save…");
  await page.getByText("The draft plays 1 sentence only in part.").waitFor();
});

test("every rule of every family has a form, in plain words that do not overlap, whose first value it takes", async () => {
  for (const name of readdirSync("docs/reference/rules").map((own) => own.replace(".md", "")).filter((own) => own !== "custom")) {
    await upload(`id = "forms"\ngame = "Test"\nfamily = "${name}"\n`);
    const found = await page.evaluate(async () => {
      const [{ work, show, change, isKept }, { firstValue, fits }] = await Promise.all(["work", "shapes"].map((own) => import(`/static/editor/${own}.js`)));
      const { rules } = work.view.declared;
      change((own) => (own.rules = Object.fromEntries(rules.map((rule) => [rule.name, { assumed: { value: firstValue(rule.shape), why: "A test." } }]))));
      await isKept();
      return rules.map((rule) => {
        show({ name: "entry", path: ["rules", rule.name] });
        const panel = document.querySelector(".panel");
        const takes = `rules.${rule.name}.assumed` in work.view.says || Boolean(panel.querySelector(".picking"));
        const boxes = [...panel.querySelectorAll(".ground :is(label, button, .hint, legend)")].filter((own) => own.checkVisibility()).map((own) => {
          const range = new Range();
          range.selectNodeContents(own);
          return { own, box: range.getBoundingClientRect() };
        });
        const cross = (one, other) => Math.min(one.right, other.right) - Math.max(one.left, other.left) > 2 && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 2;
        const overlaps = boxes.some((one, index) => boxes.slice(0, index).some((other) => !other.own.contains(one.own) && cross(one.box, other.box)));
        const spills = [...panel.querySelectorAll("label.tick")].some((own) => own.scrollHeight > own.clientHeight + 3 || own.scrollWidth > own.clientWidth + 3);
        return { rule: rule.name, isSound: takes && !overlaps && !spills && fits(rule.shape, work.file.rules[rule.name].assumed.value), words: panel.innerText };
      });
    });
    assert.ok(found.length > 10);
    assert.deepEqual(found.filter(({ isSound, words }) => !isSound || /[`{[=]|undefined/.test(words)), [], name);
  }
});
