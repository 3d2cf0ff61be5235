import js from "@eslint/js";
import globals from "globals";

export default [
  // Script tests do on purpose what linters warn of.
  { ignores: ["build/", "tests/scripts/"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, print: "readonly" } } },
  {
    files: ["tools/glowplug/report/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
];
