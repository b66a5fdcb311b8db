// A Pokersite bot for every game. With Node.js 18 or newer:
//   npm install ws
//   node bot.mjs http://127.0.0.1:8000/tables/ID/ Robin
import WebSocket from "ws";

const [link, name = "JavaScript bot"] = process.argv.slice(2);
const { origin, pathname } = new URL(link);
const socketUrl = `${origin.replace("http", "ws")}/ws/tables/${pathname.split("/")[2]}/`;

/** The strategy, in dollars. A rank is 0 for a royal flush, 8 for a pair and 9 for less. */
function decide({ legal, second, ...first }, { stakes }) {
  const rank = Math.min(first.rank, second?.rank ?? 9); // the better of two boards
  if (rank <= 8 && legal.bet) return { action: "bet", amount: legal.bet.min, reason: "A pair" };
  if (legal.check) return { action: "check" };
  if (legal.call && (rank <= 8 || legal.call.amount <= stakes.big_blind)) return { action: "call" };
  return { action: "fold" };
}

function stop(words, status) {
  (status ? console.error : console.log)(JSON.stringify(words)); // so no escape code gets through
  process.exit(status);
}

const response = await fetch(`${origin}/api/players/`, {
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify({ name }),
});
const { token, message } = await response.json();
if (!token) stop(message, 1);

let hasSat = false;

function connect(retryIn) {
  const socket = new WebSocket(socketUrl, { headers: { Authorization: `Bearer ${token}` } });
  let lastSent = "";
  const send = (order) => {
    const text = order ? JSON.stringify(order) : "";
    if (text && text !== lastSent) socket.send(text); // many updates can offer one turn
    lastSent = text;
  };

  socket.on("message", (text) => {
    const { type, code, message, table, you } = JSON.parse(text);
    const cameTooLate = ["not_your_turn", "stale_turn", "wrong_status", "no_rebuy"].includes(code);
    if (type === "error" && !cameTooLate) stop(message, 1);
    if (type !== "update") return;
    retryIn = 250;
    const seat = table.seats.find((each) => each.seat === you?.seat);
    if (table.status === "finished") stop({ name, net: seat?.net, place: seat?.place }, 0);
    if (!seat && hasSat) stop("The seat is gone.", 1);
    hasSat = Boolean(seat);
    if (!seat) send({ type: "sit", bot: true });
    else if (you.turn !== null) send({ type: "act", turn: you.turn, ...decide(you, table) });
    else if (seat.status === "sitting_out") send({ type: "come_back" });
    else send(table.rebuys && seat.out_in_game && { type: "rebuy" });
  });
  socket.on("error", (error) => console.error(error.message)); // "close" follows
  socket.on("close", () => setTimeout(connect, retryIn, Math.min(2 * retryIn, 5000)));
}

connect(250);
