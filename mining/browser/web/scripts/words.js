// Numbers, as people read them.

const NUMBERS = new Intl.NumberFormat("en");

export const number = (value) => NUMBERS.format(value);

export const counted = (count, one, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

export const dollars = (cost) => `$${cost.toFixed(cost > 0 && cost < 0.1 ? 4 : 2)}`;

/** Return a number to one place. An exact half goes to the even digit, as the commands print it. */
export const tenths = (value) =>
  (Number.isInteger(value * 4) && Math.abs(value) % 1 === 0.25 ? value * (1 - 1e-9) : value)
    .toFixed(1)
    .replace("-", "−");

export const sum = (values) => values.reduce((total, value) => total + value, 0);
