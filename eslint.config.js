import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "static/vendor/"] },
  js.configs.recommended,
  { files: ["static/**"], languageOptions: { globals: globals.browser } },
  // Browser tests run in Node, and send functions to the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
