import { createRequire } from "node:module";
import { Command, CommanderError, Option, type OptionValues } from "commander";
import { ExitCode } from "./exit-code.js";

const EXIT_CODES = `
Exit codes:
  0  success
  1  generated files are out of date, a change loses data, or content is invalid
  2  an error in the source, the configuration, the output folder or the command line`;

interface CommandModule {
  run(options: OptionValues, ...args: string[]): ExitCode | Promise<ExitCode>;
}

/** Runs the command that the arguments name. Each command's module is loaded only if it runs. */
export async function runProgram(args: string[]): Promise<ExitCode> {
  const { version } = createRequire(import.meta.url)("reflectory/package.json");
  let exitCode: ExitCode = ExitCode.ok;
  const runs = (load: (options: OptionValues) => Promise<CommandModule>) =>
    async function (this: Command): Promise<void> {
      const { run } = await load(this.opts());
      exitCode = await run(this.optsWithGlobals(), ...this.processedArgs);
    };

  const program = new Command("reflectory")
    .description("Generates parameter vectors, serializers and editor widgets for marked classes.")
    .version(version)
    .option("--config <file>", "the configuration (default: reflectory.config.json, if it exists)")
    .configureHelp({ showGlobalOptions: true })
    .addHelpText("afterAll", EXIT_CODES)
    .showHelpAfterError("Run reflectory --help for usage.")
    .exitOverride();

  program
    .command("init")
    .description("set up a project: configuration, scripts, decorators and git")
    .action(runs(() => import("./init.js")));

  program
    .command("generate")
    .description("write the bindings of the marked classes")
    .option("--check", "write nothing, and print a diff of what is out of date")
    .addOption(new Option("--watch", "generate again after every change").conflicts("check"))
    .action(runs(({ watch }) => (watch ? import("./watch.js") : import("./generate.js"))));

  program
    .command("python")
    .description("run the Python scripts, record their classes, and generate")
    .action(runs(() => import("./python.js")));

  program
    .command("lock")
    .description("record the schema, so that later changes can be checked against it")
    .option("--accept", "record it even though a change loses saved data")
    .option("--against <git-ref>", "refuse, or accept, the breaks since that ref too")
    .action(runs(() => import("./lock.js")));

  program
    .command("check")
    .description("fail on stale output, on a change that loses data and on invalid content")
    .option("--against <git-ref>", "check against the lock at that ref too")
    .addOption(
      new Option("--format <format>", "add annotations for GitHub").choices(["text", "github"]),
    )
    .action(runs(() => import("./check.js")));

  program
    .command("diff")
    .description("say in words how the schema differs from the lock")
    .argument("[git-ref]", "use the lock at that ref")
    .addOption(new Option("--format <format>", "the output").choices(["text", "markdown", "json"]))
    .action(runs(() => import("./diff.js")));

  program
    .command("migrate")
    .description("rewrite the content to today's schema, all files or none")
    .option("--dry-run", "write nothing, and list the files that would change")
    .action(runs(() => import("./migrate.js")));

  program
    .command("build")
    .description("write classes.bin, game.bin and resources/, from which a game boots")
    .option("--out <folder>", "where to write them (default: build, in the project)")
    .action(runs(() => import("./build.js")));

  program
    .command("editor")
    .description("open the level editor in the browser")
    .option("--port <number>", "the port on 127.0.0.1 (default: 5280, or the next that is free)")
    .option("--no-open", "only print the address")
    .action(runs(() => import("./editor.js")));

  program
    .command("merge")
    .description("merge documents by object and field into <ours>, as a git merge driver")
    .argument("<base>", "the common ancestor: git's %O")
    .argument("<ours>", "the current branch's version: %A")
    .argument("<theirs>", "the other branch's version: %B")
    .argument("[name]", "what to call the file in messages: %P")
    .action(runs(() => import("./merge.js")));

  program
    .command("json-schema")
    .description("print the JSON Schema of content files, with this project's classes")
    .action(runs(() => import("./json-schema.js")));

  program
    .command("model")
    .description("print the scanned model as JSON")
    .action(runs(() => import("./model.js")));

  program
    .command("limon")
    .description("print the parameter lists of a Limon engine file as JSON")
    .argument("<file>", "a map, pipeline, node graph or options file")
    .action(runs(() => import("./limon.js")));

  try {
    await program.parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? ExitCode.ok : ExitCode.error;
  }
}
