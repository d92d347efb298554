// A host that only serves files gives one page whatever follows the "?" of a cited address. Not a module, so that it runs from disk.
"use strict";
{
  const onward = document.querySelector("link[rel=canonical]")?.getAttribute("href");
  if (onward) location.replace(onward + location.search + location.hash);

  const shown = new URLSearchParams(document.currentScript?.dataset.shows);
  const isOther = [...new URLSearchParams(location.search)].some(([name, value]) =>
    shown.has(name) ? shown.get(name) !== value : ["moves", "set"].includes(name));
  if (!onward && isOther) {
    const textContent = "This address cites a game, a reading or a revision that this copy does not hold. It opens in the Ludarium program. Below is the ruleset as it was published.";
    document.querySelector("main")?.prepend(Object.assign(document.createElement("p"), { className: "notice warning", textContent }));
  }
}
