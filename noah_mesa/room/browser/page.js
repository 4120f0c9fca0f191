// What both pages of a room need: the connection, a canvas and tables.

import { byId, element } from "../../drawing/browser/elements.js";

const [BEAT, AGAIN, SILENCE] = [1000, 700, 4000]; // milliseconds

export const token = new URLSearchParams(location.search).get("token");

// `greeting()` is the first message. `show(state, changes)` is called with all that the room has said.
// It returns what sends a message. With `sleeps`, a page that is out of sight hangs up.
export function connect(greeting, show, sleeps = false) {
  let [socket, state, heardAt, timer] = [null, {}, 0, null];
  const send = (message) => socket?.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));

  function hangUp() {
    clearTimeout(timer);
    if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
    socket = null;
  }

  function open() {
    hangUp();
    [socket, state, heardAt] = [new WebSocket(location.href.replace(/^http/, "ws").replace(/#.*/, "")), {}, Date.now()];
    socket.onopen = () => send(greeting());
    socket.onmessage = ({ data }) => {
      const changes = JSON.parse(data);
      [byId("lost").hidden, heardAt] = [true, Date.now()];
      show(Object.assign(state, changes), changes);
    };
    socket.onclose = () => {
      byId("lost").hidden = false;
      timer = setTimeout(open, AGAIN);
    };
  }

  setInterval(() => {
    if (!socket || Date.now() - heardAt < SILENCE) return send({});
    byId("lost").hidden = false; // a network that has gone closes nothing
    open();
  }, BEAT);
  if (sleeps) document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : open()));
  open();
  return send;
}

// A browser may refuse to keep anything. The page then works until it is reloaded.
export function kept(storage, name) {
  let value = null;
  return (given) => {
    value = given ?? value;
    try {
      if (given) window[storage].setItem(name, given);
      return (value ??= window[storage].getItem(name));
    } catch {
      return value;
    }
  };
}

// A blank pen for the whole of a canvas, and its size.
export function penOf(canvas) {
  const { width, height } = canvas.getBoundingClientRect();
  const pixels = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
  if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
  const pen = canvas.getContext("2d");
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  return { pen: Object.assign(pen, { lineJoin: "round" }), width, height };
}

export const spelled = (value) => (typeof value === "number" ? value.toLocaleString("en", { maximumFractionDigits: 2 }) : String(value ?? ""));

export function fillTable(table, rows) {
  const row = (tag, cells) => element("tr", cells.map((cell) => element(tag, [spelled(cell)])));
  table.replaceChildren(...(rows.length ? [row("th", Object.keys(rows[0]))] : []), ...rows.map((one) => row("td", Object.values(one))));
}

// By id: whether each is to be seen.
export function showOnly(seen) {
  for (const [id, isSeen] of Object.entries(seen)) byId(id).hidden = !isSeen;
}
