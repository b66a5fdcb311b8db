// The table's socket.

import { openSocket } from "../shared/connection.js";

/** Such as "/tables/abc/". The socket's and the API's paths end the same way. */
export const TABLE_PATH = location.pathname;

/** Says whether there was an open socket to send it on. @type {(message: object) => boolean} */
export let sendMessage = () => false;

/**
 * @param {(message: any) => void} onMessage
 * @param {(state: import("../shared/connection.js").ConnectionState) => void} onState
 */
export function connect(onMessage, onState) {
  sendMessage = openSocket(`${TABLE_PATH}?odds=on`, onMessage, onState);
}
