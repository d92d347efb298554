import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { crc32 } from "node:zlib";
import { PANCHI, SHER_BAKAR, assertUsable, assertValid, start } from "./harness.js";

let site;
before(async () => (site = await start()));
after(() => site.stop());

for (const javaScriptEnabled of [true, false]) {
  test(`a position is set up by clicking, ${javaScriptEnabled ? "with" : "without"} a script`, async () => {
    const page = await site.open(`/play/${SHER_BAKAR}/figure`, { javaScriptEnabled });
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    await press("Empty the board");
    await press("a1");
    await page.getByLabel("Goats", { exact: true }).check();
    for (const point of ["b2", "b2"]) await press(point);
    await page.getByLabel("Draw a move").check();
    for (const point of ["a1", "c3"]) await press(point);
    await page.locator('#save-svg[href*="position=a1-1-1.b2-2-2"][href*="drawn=a1-c3"]').waitFor();
    await page.reload();
    assert.equal(await page.locator(".piece").count(), 2);
    assert.match(await page.locator("#caption-text").innerText(), /set up by hand/);
  });
}

test("a PNG has 600 dots to the inch, says so, and can be grey", async () => {
  const page = await site.open("/map/figure");
  await page.getByLabel("In grey").check();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Save as PNG" }).click()]);
  const png = readFileSync(await download.path());
  assert.equal(download.suggestedFilename(), "map.png");
  assert.equal(png.readUInt32BE(16), Math.round((160 / 25.4) * 600));
  assert.deepEqual([png.toString("latin1", 37, 41), png.readUInt32BE(41), png.readUInt32BE(50)], ["pHYs", 23622, crc32(png.subarray(37, 50))]);
  const [darkest, tint] = await page.evaluate(async (text) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (own) => own.charCodeAt(0))]), { resizeWidth: 900 });
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    const { data } = pen.getImageData(0, 0, picture.width, picture.height);
    let [darkest, tint] = [255, 0];
    for (let at = 0; at < data.length; at += 4) [darkest, tint] = [Math.min(darkest, data[at]), Math.max(tint, Math.abs(data[at] - data[at + 2]))];
    return [darkest, tint];
  }, png.toString("base64"));
  assert.ok(darkest < 80 && tint <= 2, `${darkest}, ${tint}`);
});

test("a handout prints on one sheet, and the play page without buttons and with its source", async () => {
  const page = await site.open(`/play/${PANCHI}/handout`);
  for (const format of ["A4", "Letter"]) assert.equal((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length, 1, format);
  await page.goto(`/play/${PANCHI}`);
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator("button:visible, .button:visible").count(), 0);
  assert.match(await page.locator("main").innerText(), /Source\. Vasantha/);
});

test("the figures' pages are valid and usable in the dark on a phone", async () => {
  const page = await site.open("/about", { colorScheme: "dark", viewport: { width: 375, height: 700 } });
  for (const path of ["/map/figure", "/timeline/figure", `/play/${SHER_BAKAR}/figure`, `/play/${PANCHI}/handout`]) {
    await page.goto(path);
    await assertValid(page);
    await assertUsable(page);
  }
});
