import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "pages/module/"] },
  js.configs.recommended,
  { files: ["pages/**"], languageOptions: { globals: { ...globals.browser, wasm_bindgen: "readonly" } } },
  { files: ["scripts/**", "tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
