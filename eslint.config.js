import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "crates/pages/assets/module/"] },
  js.configs.recommended,
  { files: ["crates/pages/**"], languageOptions: { globals: { ...globals.browser, wasm_bindgen: "readonly" } } },
  { files: ["scripts/**", "tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
