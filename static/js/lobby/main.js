// Keeps the lobby's lists fresh, without touching the form, and fits the form to its choices.

const REFRESH_EVERY_MS = 5000;

async function refreshLists() {
  const response = await fetch(location.href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const id of ["own-list", "lists", "demo"]) {
    const [shown, fresh] = [document.getElementById(id), page.getElementById(id)];
    const isInUse = shown?.matches(":focus-within, :active");
    if (shown && fresh && !isInUse && !shown.isEqualNode(fresh)) shown.replaceWith(fresh);
  }
}

async function refreshForever() {
  // When the server is away the lists stay as they are, until the next try.
  if (!document.hidden) await refreshLists().catch(() => {});
  setTimeout(refreshForever, REFRESH_EVERY_MS);
}

const form = /** @type {HTMLFormElement} */ (document.querySelector(".new-table"));
const { n_player: seatCount, who, visibility } = form.elements;
let isVisibilityChosen = false;

function showLineUp() {
  const count = Number(seatCount.value) || Number(form.dataset.usualSeats);
  document.querySelectorAll(".line-up .field").forEach((field, index) => {
    field.hidden = index >= count;
  });
}

/** The server uses the same default for a form on which no visibility is chosen. */
function showUsualVisibility() {
  visibility.value = who.value === "bots" ? "public" : "link";
}

// On a phone, a form that comes back with an error is far down the page.
form.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
seatCount.addEventListener("input", showLineUp);
form.addEventListener("click", ({ target }) => {
  isVisibilityChosen ||= target.name === "visibility";
});
form.addEventListener("change", ({ target }) => {
  if (target.name === "who" && !isVisibilityChosen) showUsualVisibility();
});
// After Back, the browser has restored the form's values by the time of this event.
addEventListener("pageshow", () => {
  showLineUp();
  if (!visibility.value) showUsualVisibility();
  isVisibilityChosen ||= visibility.value === "link" && who.value === "bots";
});
// The server treats an identical form as a double tap, so a form sent after Back gets a new field.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const each of document.forms) {
    each.append(Object.assign(document.createElement("input"), { type: "hidden", name: "back" }));
  }
});
setTimeout(refreshForever, REFRESH_EVERY_MS);
