// npx vitest run --config tests/window/screenshots/vitest.config.ts

import { defineConfig } from "vitest/config";
import tests from "../../../vitest.config.ts";

export default defineConfig({ test: { ...tests.test, include: ["tests/window/screenshots/take.ts"] } });
