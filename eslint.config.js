// Holds the page's syntax to the browsers in package.json. scripts/browser-support/ does the
// same for the APIs that it calls, and for its CSS.
import esX from "eslint-plugin-es-x";

export default [
  { ignores: ["**/vendor/"] },
  { files: ["api/web/static/**/*.js"], ...esX.configs["flat/restrict-to-es2020"] },
  {
    files: ["api/web/static/**/*.js"],
    rules: {
      // Chrome 80 and Safari 14 have public instance fields, but not private or static ones.
      "es-x/no-class-instance-fields": "off",
      // ES2018, but Safari has it only from 16.4.
      "es-x/no-regexp-lookbehind-assertions": "error",
      // ES2020, but Safari has it only from 14.1.
      "es-x/no-export-ns-from": "error",
    },
  },
  { files: ["**/cannot-start.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
