// On a figure's page: makes its PNG, copies its caption, and sets up a position without leaving the page.

/** The first that every browser's canvas can hold is taken. */
const RESOLUTIONS = [600, 300];
const MOST_PIXELS = 16e6;
/** As in web/print/mod.rs. */
const UNITS_IN_AN_INCH = 4 * 25.4;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const greyBox = () => /** @type {HTMLInputElement} */ (part("grey"));

/** @param {Uint8Array} bytes */
function checksum(bytes) {
  let sum = ~0;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

/** A canvas does not say how large it should print, so a word processor would take it for a screen's pixels.
 * @param {Blob} png @param {number} dpi */
async function withResolution(png, dpi) {
  const chunk = new Uint8Array(21);
  const fields = new DataView(chunk.buffer);
  fields.setUint32(0, 9);
  chunk.set(new TextEncoder().encode("pHYs"), 4);
  for (const offset of [8, 12]) fields.setUint32(offset, Math.round(dpi / 0.0254));
  chunk[16] = 1;
  fields.setUint32(17, checksum(chunk.subarray(4, 17)));
  const file = new DataView(await png.arrayBuffer());
  const parts = [png.slice(0, 33), chunk];
  for (let start = 33, end; start < png.size; start = end) {
    end = start + 12 + file.getUint32(start);
    if (file.getUint32(start + 4) !== fields.getUint32(4)) parts.push(png.slice(start, end));
  }
  return new Blob(parts, { type: png.type });
}

async function savePng() {
  const { href, pathname } = /** @type {HTMLAnchorElement} */ (part("save-svg"));
  const { width, height } = /** @type {SVGSVGElement} */ (part("paper").firstElementChild).viewBox.baseVal;
  const [across, down] = [width / UNITS_IN_AN_INCH, height / UNITS_IN_AN_INCH];
  const dpi = RESOLUTIONS.find((dpi) => across * down * dpi ** 2 <= MOST_PIXELS) ?? Math.min(...RESOLUTIONS);
  const image = Object.assign(new Image(), { src: href });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: Math.round(across * dpi), height: Math.round(down * dpi) });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  if (greyBox().checked) pen.globalCompositeOperation = "luminosity";
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  const download = decodeURIComponent(pathname).replace(/^\/(play\/)?|\.svg$/g, "").replaceAll("/", "-");
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(await withResolution(png, dpi)), download: `${download}.png` }).click();
  return `Saved at ${dpi} dots to the inch, ${Math.round(across * 25.4)} mm wide.`;
}

async function copyCaption() {
  getSelection()?.selectAllChildren(part("caption-text"));
  await navigator.clipboard.writeText(part("caption-text").innerText);
  return "The caption is copied.";
}

/** Each button's act, and what to say if it fails. @type {Record<string, [() => Promise<string>, string]>} */
const ACTS = {
  "save-png": [savePng, "This browser could not make the PNG. Save the SVG instead."],
  print: [async () => (print(), ""), "Print from the browser’s menu."],
  copy: [copyCaption, "The caption is selected. Copy it with the keyboard or the menu."],
};

for (const id of Object.keys(ACTS)) part(id).hidden = false;

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.id in ACTS)) return;
  const [act, failure] = ACTS[target.id];
  part("outcome").textContent = await act().catch(() => failure);
});

/** Each click builds on the position that the one before it left. */
let drawn = Promise.resolve();

/** @param {Record<string, string>} click Its button, and the tool that was chosen at the time. */
async function redraw(click) {
  const form = /** @type {HTMLFormElement} */ (part("set-up"));
  const wishes = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  for (const [name, value] of Object.entries(click)) wishes.set(name, value);
  const address = `${new URL(form.action).pathname}?${wishes}`;
  const answer = await fetch(address).catch(() => undefined);
  if (!answer?.ok) return location.assign(address);
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const focused = document.activeElement?.closest("#paper button")?.getAttribute("value");
  for (const id of ["state", "paper", "save-svg", "caption-text", "permanent", ...(click.clear ? ["beside"] : [])]) {
    part(id)?.replaceWith(page.getElementById(id) ?? "");
  }
  if (focused) /** @type {HTMLElement} */ (document.querySelector(`#paper button[value="${focused}"]`)).focus({ preventScroll: true });
  history.replaceState(null, "", address);
}

/** @param {HTMLButtonElement} [button] */
function send(button) {
  const fields = [...new FormData(/** @type {HTMLFormElement} */ (part("set-up")), button)];
  const click = fields.filter(([name]) => ["tool", "number", "touch", "clear"].includes(name));
  drawn = drawn.then(() => redraw(Object.fromEntries(click.map(([name, value]) => [name, String(value)]))));
}

document.getElementById("set-up")?.addEventListener("submit", (event) => {
  event.preventDefault();
  send(/** @type {HTMLButtonElement} */ (event.submitter ?? undefined));
});

document.getElementById("set-up")?.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && ["beside", "hide"].includes(target.name) && target.reportValidity()) send();
});
