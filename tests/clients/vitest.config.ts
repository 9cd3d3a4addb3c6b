import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["tests/clients/*.real.ts"], testTimeout: 600_000, maxWorkers: 1 },
});
