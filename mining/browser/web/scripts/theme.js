// Light and dark, which follow the system until the button is pressed, and the clusters' colors.

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

export const isDark = () => root.dataset.theme === "dark";

export function offerThemes(button) {
  setDark(system.matches);
  system.addEventListener("change", () => setDark(system.matches));
  button.addEventListener("click", () => setDark(!isDark()));
}

function setDark(dark) {
  root.dataset.theme = dark ? "dark" : "light";
  dispatchEvent(new Event("themechange"));
}

/** Return a cluster's hue. Steps of the golden angle keep any run of clusters well apart. */
export const hueOf = (cluster) => Math.round((cluster * 137.508 + 115) % 360);

/** Return the CSS color of a cluster's points. Tactics in no cluster are grey. */
export function colorOf(cluster) {
  if (cluster === null) return isDark() ? "#646b7a" : "#aab0bc";
  return `oklch(${isDark() ? 0.76 : 0.64} 0.16 ${hueOf(cluster)})`;
}
