// Addresses, as in `#/tasks/007bbfb7?tactic=…`. A view is made from its address alone.
//
// A place is the `[path, query]` of an address. A link out of a list adds `from`, the list's own
// address, so that the way back and the next of the list are in the address too.

const HOME = "themes";
let lastControl;

/** Return the address of a path. Empty values are left out of its query. */
export function link(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  const search = new URLSearchParams(given).toString();
  return `#/${path.map(encodeURIComponent).join("/")}${search && `?${search}`}`;
}

/** Return the address of a place, as reached from the present list. */
export const linkFromHere = ([path, query]) =>
  link(path, { ...query, from: amended({}).slice("#/".length) });

/** Return an address as a path and a query. */
export function routeOf(address) {
  const [, path, search] = address.match(/^#?\/?([^?]*)\??(.*)$/s);
  return {
    path: (path.replace(/^\/+$/, "") || HOME).split("/").filter(Boolean).map(decoded),
    query: Object.fromEntries(new URLSearchParams(search)),
  };
}

export const currentRoute = () => routeOf(location.hash);

/** Return whether a route leads to a place, however the view there is then arranged. */
export const leadsTo = (route, [path, query = {}]) =>
  path.length === route.path.length &&
  path.every((part, at) => part === route.path[at]) &&
  query.tactic === route.query.tactic;

/** Return the present address with some of its query changed. */
export function amended(changes) {
  const { path, query } = currentRoute();
  return link(path, { ...query, ...changes });
}

/** Go to an address, as following a link would. */
export function go(address) {
  location.hash = address;
}

/** Go where a control leads. Its changes in a row are one step for the back button. */
export function adjust(control, address) {
  if (control === lastControl) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  lastControl = control;
  dispatchEvent(new CustomEvent("adjusted", { detail: control }));
}

/** Make the next change of any control a step of its own. */
export function endAdjusting() {
  lastControl = undefined;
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
