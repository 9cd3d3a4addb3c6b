import js from "@eslint/js";
import svelte from "eslint-plugin-svelte";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

/** The window's features. Each may import only from the rows below its own. */
const LAYERS = [
  ["app"],
  ["welcome", "review"],
  ["home", "browse", "journal", "activity", "settings"],
  ["import"],
  ["memory"],
  ["lib"],
];

/**
 * @param {string} feature
 * @param {number} row
 * @returns {import("eslint").Linter.Config}
 */
function layerOf(feature, row) {
  const closed = LAYERS.slice(0, row + 1)
    .flat()
    .filter((other) => other !== feature);
  const patterns = [
    {
      regex: `^(\\.\\./)+(${closed.join("|")})/`,
      message: "Features depend one way: see docs/architecture.md.",
    },
    { regex: "^@tauri-apps/", message: "Only lib/api.ts knows of Tauri." },
  ];
  return {
    files: [`ui/src/${feature}/**/*.{ts,svelte}`],
    ignores: ["ui/src/lib/api.ts"],
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
}

export default defineConfig(
  globalIgnores(["target", "ui/dist", "ui/public", "src-tauri/gen"]),
  js.configs.recommended,
  ts.configs.recommendedTypeChecked,
  svelte.configs.recommended,
  {
    languageOptions: {
      parserOptions: {
        projectService: true,
        tsconfigRootDir: import.meta.dirname,
        extraFileExtensions: [".svelte"],
      },
    },
    rules: { eqeqeq: ["error", "smart"], "@typescript-eslint/no-explicit-any": "error" },
  },
  { ignores: ["ui/src/**"], languageOptions: { globals: globals.node } },
  { files: ["ui/src/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.svelte", "**/*.svelte.ts"], languageOptions: { parserOptions: { parser: ts.parser } } },
  LAYERS.flatMap((features, row) => features.map((feature) => layerOf(feature, row))),
  {
    // ESLint cannot see the types of another component's props, and takes them for `any`.
    // svelte-check can, and checks them.
    files: ["**/*.svelte"],
    rules: {
      "@typescript-eslint/no-unsafe-argument": "off",
      "@typescript-eslint/no-unsafe-assignment": "off",
      "@typescript-eslint/no-unsafe-call": "off",
      "@typescript-eslint/no-unsafe-member-access": "off",
      "@typescript-eslint/no-unsafe-return": "off",
    },
  },
  {
    // Tests check the JSON that they are given rather than declare its type. So does the
    // plugin, which runs inside opencode as it stands.
    files: ["tests/**", "**/*.test.ts", "ui/*.config.*", "crates/clients/src/*.js"],
    extends: [ts.configs.disableTypeChecked],
  },
  {
    // Generated from the Rust types, so how it spells them is not ours to choose.
    files: ["ui/src/lib/bindings.ts"],
    rules: {
      "@typescript-eslint/no-empty-object-type": "off",
      "@typescript-eslint/no-redundant-type-constituents": "off",
    },
  },
);
