// Shortcuts. An element offers itself for a key with `data-key`, so each view brings its own.

export function listenForKeys() {
  document.querySelectorAll(".top nav a").forEach((tab, at) => (tab.dataset.key = at + 1));
  document.querySelector("[popovertarget=keys]").dataset.key = "?";
  addEventListener("keydown", press);
}

function press(event) {
  // Some layouts type brackets with AltGr, which Windows reports as Control and Alt together.
  if (event.defaultPrevented || event.metaKey || event.ctrlKey !== event.altKey) return;
  const typing = event.target.matches("input[type=search], select");
  if (event.key === "Escape" ? document.querySelector(":popover-open") : typing) return;

  const target = document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
  if (target) event.preventDefault();
  if (target?.matches("input[type=search], canvas")) target.focus();
  else target?.click();
}
