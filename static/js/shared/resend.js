/** The server treats an identical form as a double tap, so a form sent after Back gets a new field. */
export function allowSendingAgainAfterBack() {
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    for (const form of document.forms) {
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "back" }));
    }
  });
}
