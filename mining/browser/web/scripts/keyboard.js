// Shortcuts. An element offers itself for a key with `data-key`, so each view brings its own.

const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export function listenForKeys() {
  document.querySelectorAll(".top nav a").forEach((tab, at) => (tab.dataset.key = at + 1));
  document.querySelector("[popovertarget=keys]").dataset.key = "?";
  addEventListener("keydown", press);
}

/** Put the focus on the first of the things that the view lists. */
export const focusResults = () => document.querySelector("main :is(.list, a.card)")?.focus();

function press(event) {
  // Some layouts type brackets with AltGr, which Windows reports as Control and Alt together.
  if (event.defaultPrevented || event.metaKey || event.ctrlKey !== event.altKey) return;
  const typing = event.target.matches("input[type=search], select");
  if (event.key === "Escape" ? document.querySelector(":popover-open") : typing) return;
  if (event.key in ARROWS && event.target.matches("a.card")) return moveAmongCards(event);

  const target = document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
  if (target) event.preventDefault();
  if (target?.matches("input[type=search], canvas")) target.focus();
  else target?.click();
}

/** Go to the card beside the focused one, or to the nearest in the row above or below. */
function moveAmongCards(event) {
  const cards = [...document.querySelectorAll("main a.card")];
  const [at, from] = [cards.indexOf(event.target), event.target.getBoundingClientRect()];
  const onward = ARROWS[event.key] > 0 ? cards.slice(at + 1) : cards.slice(0, at).reverse();
  const inLine = (card) => {
    const { left, right } = card.getBoundingClientRect();
    return left < from.right && from.left < right;
  };
  const next = /Up|Down/.test(event.key) ? onward.find(inLine) : onward[0];
  if (next) event.preventDefault();
  next?.focus();
}
