import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "**/sdk/"] },
  js.configs.recommended,
  { files: ["bot/**", "tests/**"], languageOptions: { globals: globals.browser } },
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
];
