import { defaultExclude, defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** For workers and the commands that they start. The compiler then collects less garbage. */
const LARGER_NURSERY = "--max-semi-space-size=64";

/** Vitest starts with the largest files. These are small, but import long suites. */
const LONG = /\/(inspector\/browser|python\/python|three\/host|world\/world)\.test/;

class LongFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (LONG.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  ssr: { resolve: { conditions: ["reflectory-source"] } },
  test: {
    include: ["test/**/*.test.ts"],
    exclude: [...defaultExclude, "test/consumers/**"],
    isolate: false,
    setupFiles: ["test/support/setup.ts"],
    // The default leaves one core idle. More than the cores is slower: open pages draw all the while.
    maxWorkers: "100%",
    sequence: { sequencer: LongFirst },
    execArgv: [LARGER_NURSERY],
    env: { NODE_OPTIONS: LARGER_NURSERY },
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
