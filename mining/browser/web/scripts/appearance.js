// Light and dark, which follow the system until the button is pressed, and the clusters' colors.

const KEY = "arcmine.appearance";
const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

export const isDark = () => root.dataset.appearance === "dark";

export function offerAppearances(button) {
  const follow = () => setDark((chosen() ?? (system.matches ? "dark" : "light")) === "dark");
  follow();
  system.addEventListener("change", follow);
  button.addEventListener("click", () => {
    setDark(!isDark());
    chosen(root.dataset.appearance);
  });
}

/** Return the user's choice, after keeping a new one if it is given. */
function chosen(appearance) {
  try {
    if (appearance) localStorage.setItem(KEY, appearance);
    return localStorage.getItem(KEY);
  } catch {
    return null; // The browser allows this page no storage.
  }
}

function setDark(dark) {
  root.dataset.appearance = dark ? "dark" : "light";
  dispatchEvent(new Event("appearancechange"));
}

/** Return a cluster's hue. Steps of the golden angle keep any run of clusters well apart. */
export const hueOf = (cluster) => Math.round((cluster * 137.508 + 115) % 360);

/** Return the CSS color of a cluster's points. Tactics in no cluster are grey. */
export function colorOf(cluster) {
  if (cluster === null) return isDark() ? "#646b7a" : "#aab0bc";
  return `oklch(${isDark() ? 0.76 : 0.64} 0.16 ${hueOf(cluster)})`;
}
