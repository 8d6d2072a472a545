import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const IN_NODE = ["scripts/**", "client/test/**", "*.js"];

export default [
  { ignores: ["client/dist/", "client/src/schema.ts"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.{ts,tsx}"] })),
  { files: IN_NODE, languageOptions: { globals: globals.node } },
  { ignores: IN_NODE, languageOptions: { globals: globals.browser } },
  {
    files: ["page/src/**", "client/src/**"],
    rules: {
      // esbuild rewrites newer syntax for older browsers, but can't rewrite this.
      "no-restricted-syntax": [
        "error",
        {
          selector: "Literal[regex.pattern=/\\(\\?<[=!]/]",
          message: "Safari has lookbehind only from 16.4.",
        },
      ],
    },
  },
  {
    files: ["page/src/**"],
    languageOptions: { globals: { BANQUET_STYLES: "readonly" } },
    rules: {
      "no-restricted-globals": [
        "error",
        ...["fetch", "EventSource", "XMLHttpRequest"].map((name) => ({
          name,
          message: "Reach the service through bobing-client.",
        })),
      ],
    },
  },
  {
    files: ["page/src/cannot-start.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
  { files: ["docs/docs.js"], languageOptions: { globals: { SwaggerUIBundle: "readonly" } } },
];
