// What is said of a resource's bytes. test/editor/problems.test.ts compares pictures with Chromium's verdict.
import fs from "node:fs";
import { expect, test } from "vitest";
import { faultOfFile } from "../../world/authoring/file-formats.js";

const sample = (name) =>
  fs.readFileSync(new URL(`../../sample-game/content/assets/${name}`, import.meta.url));
const [glb, png, wav, svg] = [
  "models/coin.glb",
  "textures/halo.png",
  "sounds/coin.wav",
  "videos/homecoming.svg",
].map(sample);
const gltf = (parts) => JSON.stringify({ asset: { version: "2.0" }, ...parts });
const bytesOf = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, "latin1")));

function glbOf(json) {
  const bytes = bytesOf("glTF\x02\0\0\0....", "....JSON", json);
  bytes.writeUint32LE(bytes.length, 8);
  bytes.writeUint32LE(json.length, 12);
  return bytes;
}

function verdict(type, name, bytes) {
  const fault = faultOfFile(type, name, Buffer.from(bytes));
  return fault && `${fault.level}: ${fault.why}`;
}

const font = bytesOf("\0\x01\0\0\0\x01......", "glyf....\0\0\0\x1c\0\0\0\x04", "data");
const ogg = bytesOf("OggS".padEnd(26, "\0"), "\x02\x03\x02", "abcde");
const mp4 = bytesOf("\0\0\0\x0cftypisom", "\0\0\0\x0cmdatdata");
const gif = bytesOf("GIF89a\x01\0\x01\0\0\0\0", ",\0\0\0\0\x01\0\x01\0\0", "\x02\x02D\x01\0");

test.each([
  ["model", "a.glb", glb, "damaged"],
  ["model", "a.gltf", Buffer.from(gltf({ scenes: [{}] })), "damaged"],
  ["texture", "a.png", png, "damaged"],
  ["texture", "a.gif", gif, "damaged"],
  ["video", "a.svg", svg, "damaged"],
  ["font", "a.ttf", font, "damaged"],
  ["font", "a.woff2", bytesOf("wOF2....\0\0\0\x10data"), "damaged"],
  ["sound", "a.wav", wav, "partial"],
  ["sound", "a.ogg", ogg, "partial"],
  ["video", "a.mp4", mp4, "partial"],
])("the %s %s passes whole, and is found out wherever it is cut", (type, name, bytes, level) => {
  expect(verdict(type, name, bytes)).toBeUndefined();
  expect(verdict(type, name, "")).toBe("damaged: is empty");
  expect(verdict(type, name, bytes.subarray(0, name === "a.png" ? -20 : -3))).toMatch(
    `${level}: is cut off`,
  );
  // A cut between two boxes of an MP4 file leaves no trace.
  const ends = [1, 3, 7, 9, 21, bytes.length >> 1].filter(
    (end) => end < bytes.length && end !== 12,
  );
  for (const end of ends)
    expect(verdict(type, name, bytes.subarray(0, end)), `${end}`).toBeTruthy();
});

test.each([
  ["model", "a.glb", png, "is no model: it is a PNG picture"],
  ["texture", "a.png", wav, "is no texture: it is a WAV sound"],
  ["sound", "A.MP3", "<!doctype html>", "is not an MP3 sound"],
  ["font", "a.ttf", "<!doctype html>", "is not a font"],
  ["texture", "a.svg", "<!doctype html>", "is not an SVG picture"],
  ["model", "a.gltf", "{}", "is not a glTF model"],
  ["model", "a.fbx", "version https://git-lfs.github.com/spec/v1", "is a pointer of Git LFS"],
  ["model", "a.gltf", gltf({ buffers: [{ uri: "a.bin" }] }), `needs the file "a.bin"`],
  ["model", "a.glb", glbOf(gltf({ images: [{ uri: "a.png" }] })), `needs the file "a.png"`],
  ["model", "a.gltf", gltf({ buffers: [{ uri: "data:;base64,AAAA", byteLength: 9 }] }), "is cut"],
])("the %s %s is not what it claims to be (%#)", (type, name, bytes, why) => {
  expect(verdict(type, name, bytes)).toContain(`damaged: ${why}`);
});

test.each([
  ["texture", "a.jpg", png],
  ["texture", "a.png", Buffer.concat([png, Buffer.from("trailing")])],
  ["texture", "a.ktx2", "\xabKTX 20"],
  ["model", "a.obj", "v 0 0 0"],
  ["model", "a.gltf", gltf({ extras: { uri: "about" } })],
  ["sound", "a.mp4", mp4],
  ["script", "a.py", ""],
  ["heightmap", "a.png", "anything"],
])("the %s %s passes, since a game can use it (%#)", (type, name, bytes) => {
  expect(verdict(type, name, bytes)).toBeUndefined();
});
