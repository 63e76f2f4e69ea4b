import js from "@eslint/js";

// TypeScript finds undefined names, and knows the browser's and Emscripten's.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
