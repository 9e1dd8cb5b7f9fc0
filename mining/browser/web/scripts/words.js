// Numbers, as people read them.

const NUMBERS = new Intl.NumberFormat("en");

export const number = (value) => NUMBERS.format(value);

export const counted = (count, one, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

export const dollars = (cost) => `$${cost.toFixed(cost > 0 && cost < 0.1 ? 4 : 2)}`;

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Return a test of whether lower-case text holds every word of a query. */
export function matcher(query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => words.every((word) => text.includes(word));
}
