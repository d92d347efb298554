// Starts the real program and a real Chromium. Either one missing is a failure, never a skip.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { HtmlValidate } from "html-validate";
import { chromium } from "playwright-core";

export const PANCHI = "DLP.Evidence.1822";
export const SHER_BAKAR = "DLP.Evidence.1449";

const PROGRAM = resolve(process.env.LUDARIUM ?? "target/debug/ludarium");
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const validator = new HtmlValidate({ root: true, extends: ["html-validate:standard"] });

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(found, "Chromium is not on PATH. Install it, or name it in CHROMIUM.");
  return found;
}

const patient = new WeakSet();

/** Playwright's click ends when the next page starts to arrive. On a busy machine, a check would then see half a page. */
function waitForWholePages(page) {
  const locators = Object.getPrototypeOf(page.locator("html"));
  if (patient.has(locators)) return;
  patient.add(locators);
  for (const name of ["click", "press", "tap"]) {
    const act = locators[name];
    locators[name] = async function (...details) {
      await act.apply(this, details);
      await this.page().waitForLoadState();
    };
  }
}

/** Serves a new archive with the bundled evidence, and with `records` too if given. */
export async function start({ records, edit = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "ludarium-"));
  const options = { cwd: folder, env: { ...process.env, LUDARIUM_DB: "test.db" } };
  const run = (...words) => execFileSync(PROGRAM, words, { ...options, encoding: "utf8", stdio: "pipe" });
  if (records) {
    writeFileSync(join(folder, "records.json"), JSON.stringify(records));
    run("import", "records.json");
  }
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
  let server;
  /** Gives the site's address and, under --edit, the one with the secret. */
  async function serve(host) {
    server = spawn(PROGRAM, ["serve", "--bind", host, ...(edit ? ["--edit"] : [])], {
      ...options,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
    const printedAddress = async () => (await lines.next()).value.split(" ").at(-1);
    return [new URL(await printedAddress()), edit ? await printedAddress() : undefined];
  }
  const [{ origin, host }, curateAddress] = await serve("127.0.0.1:0");
  const faults = [];

  return {
    origin,
    folder,
    run,
    curateAddress,

    /** Starts the program again on the same port, with a new secret. */
    async restart() {
      server.kill("SIGKILL");
      await once(server, "exit");
      [, this.curateAddress] = await serve(host);
    },

    /** A page in a fresh browser profile. `settings` are Playwright's, such as `javaScriptEnabled` or `hasTouch`. */
    async open(path, settings = {}) {
      const page = await (await browser.newContext({ baseURL: origin, ...settings })).newPage();
      waitForWholePages(page);
      page.on("pageerror", (error) => faults.push(`${page.url()}: ${error.message}`));
      page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
      page.on("request", (request) => {
        const { protocol, origin: asked } = new URL(request.url());
        if (protocol.startsWith("http") && asked !== origin) faults.push(`A request went to ${request.url()}`);
      });
      await page.goto(path);
      return page;
    },

    /** Also fails if any page threw an error, broke the security policy or asked another host. */
    async stop() {
      await browser.close();
      server.kill();
      await once(server, "exit");
      rmSync(folder, { recursive: true });
      assert.deepEqual(faults, []);
    },
  };
}

/** The page as it was sent is valid HTML. */
export async function assertValid(page) {
  const sent = await (await page.request.get(page.url())).text();
  const messages = (await validator.validateString(sent)).results.flatMap((result) => result.messages);
  assert.deepEqual(messages.map(({ line, message }) => `${page.url()}:${line} ${message}`), []);
}

/** The page as it stands has no serious axe-core finding, and does not scroll sideways. */
export async function assertUsable(page) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(serious.map(({ id, nodes }) => `${page.url()} ${id}: ${nodes[0].html}`), []);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
  assert.ok(overflow <= 0, `${page.url()} is ${overflow}px too wide`);
}
