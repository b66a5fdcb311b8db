// Asks the server for a code that adds a device, or for a recovery link, and shows it.

import { showLink } from "./dialogs.js";

let isAsking = false;

/** @param {string} [next] the path that the other device opens afterwards */
export function showDeviceCode(next = "") {
  return show("/me/code/", { next }, "Add a device", ({ url, minutes }) => {
    const page = `${new URL(url).host}/link`;
    const once = `It works once, within ${minutes} minutes, and whoever uses it is you.`;
    return `Scan this with your other device, or type the code at ${page}. ${once}`;
  });
}

export function showRecoveryLink() {
  const note = "Save it now: it is shown only once. Whoever has it is you, and sees your cards.";
  return show("/me/recovery/", {}, "Your recovery link", () => note);
}

/**
 * A second tap is ignored, because a second recovery link would end the one on the screen.
 * @param {string} path
 * @param {Record<string, string>} fields
 * @param {string} title
 * @param {(link: any) => string} noteFor
 */
async function show(path, fields, title, noteFor) {
  if (isAsking) return;
  isAsking = true;
  try {
    const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
    const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken });
    const link = await (await fetch(path, { method: "POST", body })).json();
    showLink(link, title, noteFor(link));
  } catch {
    throw new Error("No link was made. Check your connection, or reload the page.");
  } finally {
    isAsking = false;
  }
}
