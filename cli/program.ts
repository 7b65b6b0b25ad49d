import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { ExitCode } from "./exit-code.js";

const EXIT_CODES = `
Exit codes:
  0  success
  1  generated files are out of date (generate --check)
  2  an error in the source, the configuration, the output folder or the command line`;

/** Runs the command that the arguments name. Each command's module is loaded only if it runs. */
export async function runProgram(args: string[]): Promise<ExitCode> {
  const { version } = createRequire(import.meta.url)("reflectory/package.json");
  let exitCode: ExitCode = ExitCode.ok;

  const program = new Command("reflectory")
    .description("Generates parameter vectors, serializers and editor widgets for marked classes.")
    .version(version)
    .option("--config <file>", "the configuration (default: reflectory.config.json, if it exists)")
    .configureHelp({ showGlobalOptions: true })
    .addHelpText("afterAll", EXIT_CODES)
    .showHelpAfterError("Run reflectory --help for usage.")
    .exitOverride();

  program
    .command("generate")
    .description("write the bindings of the marked classes")
    .option("--check", "write nothing, and print a diff of what is out of date")
    .action(async (_, command: Command) => {
      exitCode = await (await import("./generate.js")).run(command.optsWithGlobals());
    });

  program
    .command("model")
    .description("print the scanned model as JSON")
    .action(async (_, command: Command) => {
      exitCode = await (await import("./model.js")).run(command.optsWithGlobals());
    });

  try {
    await program.parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? ExitCode.ok : ExitCode.error;
  }
}
