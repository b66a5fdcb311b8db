// Fits a form of a table's settings to its choices. templates/games/settings/ draws the form.

/** The chosen game's line, whose data holds its facts. @param {HTMLFormElement} form */
export function chosenGame(form) {
  return form.querySelector(`[data-game="${form.elements.rules?.value}"]`);
}

/** Shows only the settings that the chosen kind of table has. @param {HTMLFormElement} form */
function showWhatApplies(form) {
  const game = chosenGame(form);
  for (const line of form.querySelectorAll("[data-game]")) line.hidden = line !== game;
  // The chosen game is in any rotation, so it needs no box.
  for (const box of form.querySelectorAll("[name=rotation]")) {
    box.closest("label").hidden = box.value === game?.dataset.game;
  }
  const { format } = form.elements;
  if (!game || !format) return; // the kind is fixed, and the server has hidden what it lacks
  const kind = "hasBlinds" in game.dataset ? format.value : "classic";
  for (const row of form.querySelectorAll("[data-kinds]")) {
    row.hidden = !row.dataset.kinds.split(" ").includes(kind);
  }
}

/** What a row is set to, in a few words, or "" if it is off or empty. @param {HTMLElement} row */
function inWords(row) {
  const label = row.querySelector(".setting-label").firstChild.textContent;
  if (row.querySelector("fieldset")) {
    const ticked = [...row.querySelectorAll(".option:not([hidden]) :checked")];
    const words = ticked.map((box) => box.parentElement.textContent).join(", ");
    return words && row.dataset.type === "list" ? `With ${words}` : words;
  }
  const control = row.querySelector("input, select");
  if (control.type === "checkbox") return control.checked ? label : "";
  const { value } = control;
  if (!value.trim() || value === "off") return "";
  if (control instanceof HTMLSelectElement) {
    const { text } = control.selectedOptions[0];
    return ["format", "betting"].includes(control.name) ? text : `${label} ${text.toLowerCase()}`;
  }
  const { unit = "" } = control.parentElement.dataset;
  const sign = unit === "$" && /^[\d.,]+$/.test(value) ? unit : "";
  return `${label} ${sign}${value}${{ seconds: " s", hands: " hands" }[unit] ?? ""}`;
}

/** A folded topic says what is set in it, so that nothing is on unseen. */
function summarise(topic) {
  const rows = [...topic.querySelectorAll(".setting:not([hidden])")];
  topic.hidden = !rows.length;
  const words = rows.map(inWords).filter(Boolean);
  const summary = topic.querySelector(".topic-summary");
  summary.textContent = words.join(" · ") || summary.dataset.whenOff;
}

/**
 * Keeps the form fitted as people change it.
 * @param {HTMLFormElement} form
 * @returns {() => void} fits it again, for a script that has set a field
 */
export function fitSettings(form) {
  const fit = () => {
    showWhatApplies(form);
    form.querySelectorAll(".topic").forEach(summarise);
  };
  form.addEventListener("input", fit);
  fit();
  return fit;
}

/** For a form that has come back with errors. @param {HTMLFormElement} form */
export function showFirstError(form) {
  const firstError = form.querySelector(".errorlist");
  firstError?.closest("details")?.setAttribute("open", "");
  form.querySelector("[aria-invalid=true]")?.focus({ preventScroll: true });
  firstError?.scrollIntoView({ block: "center" });
}
