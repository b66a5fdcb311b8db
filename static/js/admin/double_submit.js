// Keeps a double tap from submitting an admin form twice. Django's own forms, such as the one for a
// new password, would answer the second request with an error.

const DOUBLE_TAP_MS = 5000;

/** @type {?HTMLFormElement} */
let justSent = null;

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.method !== "post") return;
  if (form === justSent) return event.preventDefault();
  justSent = form;
  setTimeout(forget, DOUBLE_TAP_MS); // the user may stop the request, and stay on the page
});
// A quick server has the next page up before the second tap, with Resume where Pause was.
addEventListener("click", (event) => {
  const isOnButton = /** @type {Element} */ (event.target).closest(
    "form[method=post] [type=submit], form[method=post] button",
  );
  if (event.detail > 1 && isOnButton) event.preventDefault();
});
addEventListener("pageshow", forget);

function forget() {
  justSent = null;
}
