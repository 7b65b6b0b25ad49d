// Writes binary glTF. A node is `{ name, shape?, at?, children? }`, and a clip is
// `{ name, seconds, tracks: [{ node, path, values }] }` with its keys evenly spaced.
const COMPONENTS = { Float32Array: 5126, Uint16Array: 5123 };
const TYPES = { 1: "SCALAR", 3: "VEC3", 4: "VEC4" };

export function glb(root, { clips = [], glow = 0 } = {}) {
  const file = {
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [],
    meshes: [],
    materials: [
      {
        pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.9 },
        emissiveFactor: [glow, glow * 0.6, glow * 0.1],
      },
    ],
    accessors: [],
    bufferViews: [],
  };
  const chunks = [];
  let byteLength = 0;

  function accessor(array, width, extra) {
    const bytes = padded(Buffer.from(array.buffer), 0);
    const view = { buffer: 0, byteOffset: byteLength, byteLength: array.byteLength };
    chunks.push(bytes);
    byteLength += bytes.length;
    return append(file.accessors, {
      bufferView: append(file.bufferViews, view),
      componentType: COMPONENTS[array.constructor.name],
      count: array.length / width,
      type: TYPES[width],
      ...extra,
    });
  }

  function mesh({ positions, colors, indices }) {
    const axes = [0, 1, 2].map((axis) => positions.filter((_, index) => index % 3 === axis));
    const bounds = {
      min: axes.map((values) => Math.min(...values)),
      max: axes.map((values) => Math.max(...values)),
    };
    const channels = Uint16Array.from(colors, (value) => value * 0xffff);
    const attributes = {
      POSITION: accessor(Float32Array.from(positions), 3, bounds),
      COLOR_0: accessor(channels, 4, { normalized: true }),
    };
    const primitive = { attributes, indices: accessor(Uint16Array.from(indices), 1), material: 0 };
    return append(file.meshes, { primitives: [primitive] });
  }

  function node({ name, shape, at, children }) {
    const record = { name, translation: at, mesh: shape && mesh(shape) };
    const index = append(file.nodes, record);
    record.children = children?.map(node);
    return index;
  }

  function animation({ name, seconds, tracks }) {
    const samplers = tracks.map(({ values }) => {
      const times = Float32Array.from(values, (_, key) => (seconds * key) / (values.length - 1));
      return {
        input: accessor(times, 1, { min: [0], max: [times.at(-1)] }),
        output: accessor(Float32Array.from(values.flat()), values[0].length),
      };
    });
    const channels = tracks.map(({ node: target, path }, sampler) => ({
      sampler,
      target: { node: file.nodes.findIndex((each) => each.name === target), path },
    }));
    return { name, samplers, channels };
  }

  node(root);
  if (clips.length > 0) file.animations = clips.map(animation);
  file.buffers = [{ byteLength }];
  const json = padded(Buffer.from(JSON.stringify(file)), 0x20);
  const body = [words(json.length), "JSON", json, words(byteLength), "BIN\0", ...chunks];
  const parts = ["glTF", words(2, 28 + json.length + byteLength), ...body];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

function append(list, item) {
  return list.push(item) - 1;
}

function padded(bytes, fill) {
  return Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);
}

function words(...values) {
  return Buffer.from(Uint32Array.from(values).buffer);
}
