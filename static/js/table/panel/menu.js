// The panel's Table tab: the viewer's own seat, the host's tools, and who is here.

import { byId, setText, slot, stamp } from "../../shared/dom.js";
import { dollars } from "../../shared/format.js";
import { SteadyButtons } from "../tap_guard.js";

/** @import { Orders } from "../commands.js" */
/** @import { Seat, View } from "../../shared/types.js" */

/**
 * @param {Seat} seat
 * @param {View} view
 */
function about(seat, { table, you }) {
  const facts = {
    you: seat.seat === you?.seat,
    host: seat.seat === table.host,
    "host, away": seat.seat === table.absent_host,
    [`tops up to ${dollars(you?.top_up_to ?? 0)}`]: seat.seat === you?.seat && you.top_up_to,
    [`${seat.strategy} bot`]: seat.strategy,
    "guest’s bot": seat.program,
    "sitting out": seat.status === "sitting_out",
    leaving: seat.status === "leaving",
    muted: seat.muted,
  };
  return [`seat ${seat.seat}`, ...Object.keys(facts).filter((fact) => facts[fact])].join(" · ");
}

/**
 * @param {Seat} seat
 * @param {string} order one of the host's
 * @param {View} view
 */
function appliesTo(seat, order, { table }) {
  if (seat.seat === table.absent_host) return order === "hand_over";
  if (order === "remove") return true;
  if (!order.endsWith("mute")) return !seat.bot;
  return !seat.strategy && order === (seat.muted ? "unmute" : "mute");
}

export class Menu {
  #orders;
  /** Rows are kept from update to update, so that an open one stays open. */
  #rows = new Map();
  /** @type {WeakMap<Element, SteadyButtons>} */
  #guards = new WeakMap();

  /**
   * @param {(message: object) => void} send
   * @param {Orders} orders
   */
  constructor(send, orders) {
    this.#orders = orders;
    for (const holder of this.#holders) orders.listen(holder);
    for (const type of ["lock", "watchers"]) {
      byId(type).addEventListener("change", ({ target }) => {
        if (!send({ type, on: target.checked })) target.checked = !target.checked;
      });
    }
  }

  /** @param {View} view */
  show(view) {
    const { table } = view;
    const [panel, focused] = [byId("panel-table"), document.activeElement];
    const hadFocus = panel.contains(focused);
    const isHosting = view.is_host && table.status !== "finished";
    for (const holder of this.#holders) this.#orders.offer(holder);
    byId("host-tools").hidden = !isHosting;
    byId("lock").checked = table.locked;
    byId("watchers").checked = table.watchers;

    const before = [...this.#rows.keys()].join("\n");
    this.#rows = new Map(table.seats.map((seat) => this.#rowFor(seat, view, isHosting)));
    if ([...this.#rows.keys()].join("\n") !== before) {
      byId("players").replaceChildren(...this.#rows.values());
    }

    for (const holder of panel.querySelectorAll(".orders")) {
      if (!this.#guards.has(holder)) this.#guards.set(holder, new SteadyButtons(holder));
      this.#guards.get(holder).watch();
    }
    const isFocusGone = !focused.isConnected || focused.closest("[hidden]");
    if (hadFocus && isFocusGone) panel.focus({ preventScroll: true });
  }

  get #holders() {
    return byId("panel-table").querySelectorAll("[data-orders]");
  }

  /**
   * @param {Seat} seat
   * @param {View} view
   * @param {boolean} isHosting
   * @returns {[key: string, row: HTMLElement]}
   */
  #rowFor(seat, view, isHosting) {
    const hasTools = isHosting && seat.seat !== view.you?.seat && seat.status !== "leaving";
    const key = `${hasTools} ${seat.seat} ${seat.name}`;
    let row = this.#rows.get(key);
    if (!row) {
      row = stamp(hasTools ? "hosted-player-template" : "player-template", { name: seat.name });
      this.#orders.listen(row, seat);
    }
    setText(slot(row, "about"), about(seat, view));
    for (const button of row.querySelectorAll("[data-order]")) {
      button.hidden = !appliesTo(seat, button.dataset.order, view);
    }
    return [key, row];
  }
}
