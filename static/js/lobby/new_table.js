// The form for a new table. A field that still has its usual value follows those it depends on.

import { parseAmount, typedAmount } from "../shared/amount.js";
import { allowSendingAgainAfterBack } from "../shared/resend.js";
import { chosenGame, fitSettings, showFirstError } from "../shared/settings_form.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector(".new-table"));
const fields = form.elements;

/** What each follower usually holds, given the fields before it. Undefined if that is unknown. */
const USUAL = {
  big_blind: () => times(2, fields.small_blind),
  money: () => {
    const { usualStack, bigBlind } = chosenGame(form).dataset;
    return Number(bigBlind) ? times(usualStack / bigBlind, fields.big_blind) : usualStack;
  },
  allows_rebuys: () => "hasBlinds" in chosenGame(form).dataset,
  // The server uses the same default for a form on which no visibility is chosen.
  visibility: () => (fields.who.value === "bots" ? "public" : "link"),
};
const followers = new Set();

function times(factor, field) {
  const { amount } = parseAmount(field.value);
  return amount ? typedAmount(factor * amount) : undefined;
}

/** @param {string} name */
function propertyOf(name) {
  return fields[name].type === "checkbox" ? "checked" : "value";
}

function follow() {
  for (const name of followers) {
    const usual = USUAL[name]();
    if (usual !== undefined) fields[name][propertyOf(name)] = usual;
  }
  const seats = Number(fields.n_player.value) || Number(fields.n_player.defaultValue);
  form.querySelectorAll(".line-up .field").forEach((field, index) => {
    field.hidden = index >= seats;
  });
}

form.addEventListener("click", ({ target }) => {
  if (target.type === "radio") followers.delete(target.name); // even if it was chosen already
});
form.addEventListener("input", ({ target }) => {
  followers.delete(target.name);
  follow();
});
const fit = fitSettings(form);

// After Back, the browser has restored the form's values by the time of this event.
addEventListener("pageshow", () => {
  if (!fields.visibility.value) fields.visibility.value = USUAL.visibility();
  for (const [name, usual] of Object.entries(USUAL)) {
    if (fields[name][propertyOf(name)] === usual()) followers.add(name);
  }
  follow();
  fit();
});

showFirstError(form);
allowSendingAgainAfterBack();
