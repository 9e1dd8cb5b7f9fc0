// Addresses, as in `#/tasks/007bbfb7?tactic=…`. A view is made from its address alone.

/** Return the address of a path. Empty values are left out of its query. */
export function link(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  const search = new URLSearchParams(given).toString();
  return `#/${path.map(encodeURIComponent).join("/")}${search && `?${search}`}`;
}

/** Return the present address, as a path and a query. */
export function currentRoute() {
  const [, path, search] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  return {
    path: (path || "tactics").split("/").filter(Boolean).map(decoded),
    query: Object.fromEntries(new URLSearchParams(search)),
  };
}

/** Return the present address with some of its query changed. */
export function amended(changes) {
  const { path, query } = currentRoute();
  return link(path, { ...query, ...changes });
}

/** Go to an address, as following a link would. */
export function go(address) {
  location.hash = address;
}

/** Note in the address a change that the view has already made to itself. */
export function record(changes) {
  history.replaceState(history.state, "", amended(changes));
}

function decoded(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
