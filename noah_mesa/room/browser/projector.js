// The teacher's page, which the class sees too.

import { byId, element } from "../../drawing/browser/elements.js";
import { SIGNS, colourOf, drawBoard, placed } from "../../drawing/browser/layers.js";
import { connect, fillTable, kept, penOf, showOnly, spelled, token } from "./page.js";

const COLOURS = { ink: "#1b1f24", faint: "#626a73", land: "#fbf8ee" };
const MANY_PLAYERS = 16;

let pictures = [];

function drawScene({ scene, palette }) {
  const { pen, width, height } = penOf(byId("map"));
  placed(scene.boards, width, height).forEach((place, i) => {
    const picture = pictures[i]?.complete ? pictures[i] : null;
    drawBoard(pen, { ...scene.boards[i], picture }, place, { ...COLOURS, land: scene.paper || COLOURS.land }, palette);
  });
}

function factsOf({ scene, legend, palette }) {
  const sign = (entry) => element("i", [SIGNS[entry.shape]], { style: `color: ${colourOf(entry, palette)}` });
  const facts = [...scene.facts, ...scene.gauges.map(({ name, value }) => [name, spelled(value)])];
  return [
    element("ul", facts.map(([name, fact]) => element("li", [`${name}: `, element("b", [fact])]))),
    element("ul", legend.map((entry) => element("li", [sign(entry), entry.name])), { className: "faint" }),
  ];
}

function showPlayers({ players, phase, seats }, tell) {
  const isOn = !["lobby", "debrief"].includes(phase);
  const rows = players.map(({ name, kind, seat, is_here: isHere }, place) => {
    const waits = isOn ? !seat : place >= seats;
    const words = [name, kind === "program" && "(program)", waits && "(waits)"].filter(Boolean).join(" ");
    const label = element("span", [words], { className: `grow clipped ${isHere ? "" : "away"}`, title: isHere ? words : `${words} is away` });
    const remove = element("button", ["×"], { ariaLabel: `Remove ${name}`, title: `Remove ${name}`, onclick: () => tell("remove", name) });
    return element("li", [label, remove], { className: "row" });
  });
  byId("count").textContent = `${players.length} ${players.length === 1 ? "has" : "have"} joined`;
  byId("players").className = players.length > MANY_PLAYERS ? "many" : "";
  byId("players").replaceChildren(...rows);
}

function showDebrief({ scores = [], players = [], saved, clip }) {
  // A column of nothing but zeros says nothing.
  const isWorthIt = ([name]) => !["late", "illegal", "stranded"].includes(name) || players.some((one) => one[name]);
  fillTable(byId("scores"), scores);
  const rank = ({ kind, deliveries = 0 }) => (kind === "room" ? -1 : deliveries);
  const ranked = [...players].sort((one, other) => rank(other) - rank(one));
  byId("tallies").className = players.length > MANY_PLAYERS ? "many" : "";
  fillTable(byId("tallies"), ranked.map((one) => Object.fromEntries(Object.entries(one).filter(isWorthIt))));
  byId("saved").textContent = saved ? `Saved in ${saved}` : "";
  const address = clip === undefined ? "about:blank" : `?token=${token}&page=clip&seed=${clip}#fill`;
  if (byId("clip").getAttribute("src") !== address) byId("clip").setAttribute("src", address);
}

// A model whose map is a secret gives `known`, with `draw(state)` and `facts(state)` for what may be shown of it.
export function startProjector(known = null) {
  // The class must not read the teacher's key in the address bar.
  const key = kept("sessionStorage", `noah-teacher-${token}`);
  key(location.hash.slice(1) || null);
  history.replaceState(null, "", location.search);
  addEventListener("hashchange", () => location.reload());
  let last = {};

  function show(state, changes) {
    const { phase, scene } = (last = state);
    const [isBetween, isOn] = [["lobby", "debrief"].includes(phase), ["playing", "paused"].includes(phase)];
    const isGame = isOn || ["starting", "ending"].includes(phase);
    showOnly({ lobby: phase === "lobby", game: isGame, debrief: phase === "debrief", "small-code": isGame, allow: state.is_crowded });
    showOnly({ start: isBetween, back: phase === "debrief", pause: isOn, end: isOn, reveal: isOn && known, games: isBetween && state.games?.length > 1 });
    const crowded = state.is_crowded && "Somebody was turned away, because too many have joined from one address.";
    byId("problem").textContent = state.refusal || state.problem || crowded || "";
    if (!state.players) return;
    byId("start").textContent = phase === "debrief" ? "Play again" : "Start";
    byId("pause").textContent = phase === "paused" ? "Resume" : "Pause";
    byId("task").textContent = state.task;
    byId("reveal").ariaPressed = state.is_revealed;
    if (document.activeElement !== byId("pace")) byId("pace").value = state.pace;
    if (changes.games) byId("games").replaceChildren(...state.games.map((name) => element("option", [name])));
    if (changes.games || changes.game) byId("games").value = state.game;
    if (changes.players || changes.phase || changes.seats) showPlayers(state, tell);
    if (changes.debrief) showDebrief(state.debrief);
    if (changes.pictures) pictures = state.pictures.map((src) => src && element("img", [], { src, onload: () => show(last, {}) }));
    const clock = isOn ? `${byId("clock").dataset.unit} ${spelled(state.clock ?? 0)}` : { starting: "Starting", ending: "Playing the rest" }[phase];
    byId("clock").textContent = phase === "paused" ? `${clock}, paused` : (clock ?? "");
    if (!isOn) return;
    byId("game").className = scene ? "wide" : "";
    if (scene) drawScene(state);
    else known?.draw(state);
    byId("facts").replaceChildren(...(known?.facts(state) ?? []), ...(scene ? factsOf(state) : []));
  }

  const send = connect(() => ({ teacher: key() ?? "" }), show);
  const tell = (verb, value) => send({ do: verb, value });
  const clicks = {
    start: () => tell("start"),
    back: () => tell("lobby"),
    pause: () => tell(last.phase === "paused" ? "resume" : "pause"),
    end: () => tell("end"),
    reveal: () => tell("reveal", !last.is_revealed),
    allow: () => tell("allow"),
  };
  for (const [id, click] of Object.entries(clicks)) byId(id).onclick = click;
  byId("pace").onchange = ({ target }) => tell("pace", target.valueAsNumber);
  byId("games").onchange = ({ target }) => tell("game", target.value);
  byId("local").hidden = !/^(127\.|\[::1\]|localhost$)/.test(new URL(byId("link").textContent).hostname);
  addEventListener("resize", () => last.phase && show(last, {}));
}
