import { describe, expect, it } from "vitest";
import { readLimon, writeLimon } from "../../integrations/limon/index.js";
import { fileAt, heard, long, problems, SITES, withoutLines } from "./documents.js";

const SAMPLES = {
  index: 0,
  requestType: "FREE_NUMBER",
  description: "Samples",
  valueType: "LONG",
  isSet: true,
  value: 16,
};
const LIST = /<(\w*[Pp]arameters)>[^]*<\/\1>/;

const PIPELINE = `<GraphicsPipeline>
\t<Stages>
\t\t<StageInformation>
\t\t\t<RenderMethods>
\t\t\t\t<Method>
\t\t\t\t\t<Name>Sky</Name>
\t\t\t\t</Method>
\t\t\t\t<Method><Name>Fog</Name><Parameters/></Method>
\t\t\t\t<Method>
\t\t\t\t\t<Name>Occlusion</Name>
\t\t\t\t\t<Index>2</Index>
\t\t\t\t</Method>
\t\t\t</RenderMethods>
\t\t</StageInformation>
\t</Stages>
</GraphicsPipeline>
`.replaceAll("\n", "\r\n");

describe("emptyLists", () => {
  it.each(SITES.filter((site) => site !== "options"))("gives a list to a %s", (site) => {
    const source = fileAt(site).replace(LIST, "");
    expect(readLimon(source).lists).toEqual([]);
    const file = readLimon(source, { emptyLists: true });
    expect(file.lists).toMatchObject([{ site, owner: "Owner", parameters: [] }]);
    expect(writeLimon(file)).toBe(source);

    file.lists[0].parameters.push(SAMPLES);
    const written = writeLimon(file);
    expect(written.replace(LIST, "")).toBe(source);
    expect(withoutLines(readLimon(written).lists[0].parameters)).toEqual([SAMPLES]);
  });

  it("adds only the list that has parameters, in the file's layout", () => {
    const file = readLimon(PIPELINE, { emptyLists: true });
    expect(file.lists.map(({ owner, line }) => [owner, line])).toEqual([
      ["Sky", 5],
      ["Fog", 8],
      ["Occlusion", 9],
    ]);
    file.lists[2].parameters = [SAMPLES];
    const added = [
      "<Parameters>",
      "\t<Parameter>",
      "\t\t<RequestType>FreeNumber</RequestType>",
      "\t\t<Description>Samples</Description>",
      "\t\t<Value>16</Value>",
      "\t\t<valueType>Long</valueType>",
      "\t\t<IsSet>True</IsSet>",
      "\t\t<Index>0</Index>",
      "\t</Parameter>",
      "</Parameters>",
    ].map((line) => `\r\n\t\t\t\t\t${line}`);
    const name = "<Name>Occlusion</Name>";
    expect(writeLimon({ ...file })).toBe(PIPELINE.replace(name, name + added.join("")));
  });

  it("gives none to a player with no extension, or a node with no method", () => {
    for (const source of [
      "<World><Player><Type>Physical</Type></Player></World>",
      "<NodeGraph><Nodes><Node><NodeExtension><RenderMethodName/></NodeExtension></Node></Nodes></NodeGraph>",
    ]) {
      expect(readLimon(source, { emptyLists: true }).lists).toEqual([]);
    }
  });

  it("refuses a parameter that Limon could not load, at the owner's line", () => {
    const file = readLimon(PIPELINE, { emptyLists: true });
    file.lists[0].parameters = [{ ...SAMPLES, value: 0.5 }];
    expect(problems(() => writeLimon(file))).toEqual([
      expect.stringMatching(/^line 5: Parameter "Samples" of "Sky": /),
    ]);
  });
});

describe("an <Enabled> that Limon cannot read", () => {
  it.each(["true", "false", " True", "1"])("drops the action, with a warning: %j", (text) => {
    const source = fileAt("trigger.enter", long(0, "Count", 1)).replace(
      "<Enabled>True",
      `<Enabled>${text}`,
    );
    const [{ lists }, warnings] = heard((onWarning) => readLimon(source, { onWarning }));
    const cause = `Limon drops this action, because <Enabled> is "${text}" and not exactly "True" or "False"`;
    expect(warnings).toEqual([`line 3: ${cause}`]);
    expect(lists).toMatchObject([{ enabled: false, dropped: `${cause}, on line 3` }]);
  });

  it("ends the on-load actions", () => {
    const action = (name, enabled) =>
      `<OnloadAction><ActionName>${name}</ActionName><Parameters/><Enabled>${enabled}</Enabled></OnloadAction>`;
    const actions = action("A", "False") + action("B", "") + action("C", "True");
    const { lists } = readLimon(`<World><OnloadActions>${actions}</OnloadActions></World>`);
    expect(lists.map(({ dropped }) => dropped)).toEqual([
      undefined,
      'Limon crashes on this action, because <Enabled> is empty and not "True" or "False", on line 1',
      'Limon abandons the on-load actions that follow "B" on line 1',
    ]);
  });
});
