import http from "node:http";
import { expect, test } from "vitest";
import { serve, viteProject } from "./support.js";

const HERO = `import { component, persistent } from "reflectory";
@component export class Hero {
  @persistent jump = 400;
  @persistent fall = 2 * 5;
  secret = 1;
}
`;
const JUMP = { class: "Hero", field: "jump", value: 520 };

/** `fetch` would not send another `host`. */
function send(url, headers, body, method = "POST") {
  return new Promise((resolve, reject) => {
    const request = http.request(url, { method, headers }, async (response) =>
      resolve([response.statusCode, (await response.toArray()).join("")]),
    );
    request.on("error", reject).end(body);
  });
}

test("the route keeps what its own page sends, and nothing else", async () => {
  const project = viteProject({
    "src/hero.ts": HERO,
    "index.html": "<p>Game</p>",
    "other.json": "{}",
  });
  const { url } = await serve(project, { base: "/game/" });
  const { origin, port } = new URL(url);
  expect(await (await fetch(url)).text()).toContain(`src="/game/@reflectory/keep.js"`);
  const route = `${url}@reflectory/keep`;
  const [, token] = /token": "(.*?)"/.exec(await (await fetch(`${route}.js`)).text());
  const own = { origin, "x-reflectory-token": token };
  const post = (changes, headers = own, method?) =>
    send(route, headers, JSON.stringify(changes), method);

  const foreign = [403, "Only a page of this dev server may keep changes."];
  for (const other of ["http://other.example", "http://127.0.0.1:1", "null"])
    expect(await post([JUMP], { ...own, origin: other })).toEqual(foreign);
  expect(await post([JUMP], { "x-reflectory-token": token })).toEqual(foreign);
  expect(await post([JUMP], { origin })).toEqual([403, expect.stringContaining("Reload")]);
  const renamed = { ...own, host: `other.example:${port}`, origin: `http://other.example:${port}` };
  expect((await post([JUMP], renamed))[0]).toBe(403);
  expect((await send(`${route}.js`, renamed, "", "GET"))[0]).toBe(403);
  expect((await post([JUMP], own, "PUT"))[0]).toBe(405);
  expect(await send(route, own, "[{")).toEqual([400, expect.stringContaining("cannot be read")]);
  expect((await send(route, own, " ".repeat(9 << 20)))[0]).toBe(413);
  expect(await post([JUMP, { ...JUMP, field: "secret" }])).toEqual([
    400,
    expect.stringContaining("`Hero` has no marked field `secret`"),
  ]);
  expect(project.read("src/hero.ts")).toBe(HERO);

  const fall = { ...JUMP, field: "fall" };
  const [status, text] = await post([JUMP, fall]);
  const message = expect.stringMatching(
    /^src\/hero.ts:4:22: `Hero.fall` is not set to 520: `2 \* 5` is computed/,
  );
  expect([status, JSON.parse(text)]).toEqual([
    200,
    { kept: [JUMP], left: [{ change: fall, message }] },
  ]);
  expect(project.read("src/hero.ts")).toBe(HERO.replace("400", "520"));

  project.write({ "src/hero.ts": HERO.replace("jump = 400", "jump = () => 1") });
  expect(await post([JUMP])).toEqual([
    409,
    expect.stringMatching(/^Nothing was kept. .*hero.ts:3/),
  ]);
});
