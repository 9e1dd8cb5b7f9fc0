// The page's data, in parts that `contents.py` names. They are in the file, or come from its server.

export const isServed = "served" in document.documentElement.dataset;

const keyOf = (kind, ids) => JSON.stringify([kind, ...(ids.length ? ids : [""])]);
const inFile = new Map(
  [...document.querySelectorAll("script[data-part]")].map((script) => [
    JSON.stringify(JSON.parse(script.dataset.part)),
    script,
  ]),
);
const loaded = new Map();
const requests = new Map();

/** Return whether a part is worth asking for. */
export const has = (kind, ...ids) => isServed || inFile.has(keyOf(kind, ids));

/** Return a promise of a part's records, or of nothing if there is no such part. */
export function load(kind, ...ids) {
  const key = keyOf(kind, ids);
  if (!loaded.has(key)) {
    loaded.set(key, isServed ? fromServer(kind, key) : fromFile(key));
    loaded.get(key).catch(() => loaded.delete(key));
  }
  return loaded.get(key);
}

async function fromFile(key) {
  if (!inFile.has(key)) return undefined;
  const text = atob(inFile.get(key).textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return unpacked(new Response(bytes));
}

/** Ask for a part, in one request with all of its kind that are wanted in the same moment. */
async function fromServer(kind, key) {
  if (!requests.has(kind)) {
    const keys = [];
    const sent = new Promise((done) => setTimeout(done)).then(
      () => requests.delete(kind) && post(keys),
    );
    requests.set(kind, { keys, sent });
  }
  const { keys, sent } = requests.get(kind);
  keys.push(key);
  return (await sent).get(key);
}

async function post(keys) {
  const request = fetch(location.pathname, { method: "POST", body: `[${keys}]` });
  const response = await request.catch(() => {
    throw new Error("The server does not answer. Run `arcmine browse --serve` again.");
  });
  if (!response.ok) throw new Error(await response.text());
  return new Map((await unpacked(response)).map(([name, part]) => [JSON.stringify(name), part]));
}

const unpacked = ({ body }) =>
  new Response(body.pipeThrough(new DecompressionStream("gzip"))).json();
