// The Copy and Share buttons of templates/games/parts/settle_up.html.

import { copy } from "./clipboard.js";

/** Call this with each settle-up that is put on the page. @param {ParentNode} holder */
export function offerSharing(holder) {
  for (const button of holder.querySelectorAll("[data-settle=share]")) {
    button.hidden = !navigator.share;
  }
}

addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-settle]");
  const field = button?.closest(".settle-up").querySelector("textarea");
  if (!field) return;
  if (button.dataset.settle === "share") {
    // Closing the share sheet rejects the promise.
    return navigator.share({ text: field.value }).catch(() => {});
  }
  field.hidden = false;
  field.select();
  field.hidden = await copy(field.value, button);
  if (field.hidden) button.focus({ preventScroll: true });
});

offerSharing(document);
