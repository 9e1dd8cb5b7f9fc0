// Numbers, as people read them.

const NUMBERS = new Intl.NumberFormat("en");

export const number = (value) => NUMBERS.format(value);

export const counted = (count, one, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

export const dollars = (cost) => `$${cost.toFixed(cost > 0 && cost < 0.1 ? 4 : 2)}`;

/** Return a number to some decimal places, rounded as the commands round it. */
export const fixed = (value, places, signDisplay = "auto") =>
  value.toLocaleString("en", {
    minimumFractionDigits: places,
    maximumFractionDigits: places,
    roundingMode: "halfEven",
    signDisplay,
  });

export const percent = (value) => `${fixed(value, 2)}%`;

export const interval = (bounds, signDisplay) =>
  `95% interval ${bounds.map((bound) => fixed(bound, 1, signDisplay)).join(" to ")}`;

export const sum = (values) => values.reduce((total, value) => total + value, 0);
