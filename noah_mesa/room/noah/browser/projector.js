// Until the flood the class sees what Noah knows, unless the teacher reveals the map.

import { byId, element } from "../../../drawing/browser/elements.js";
import { startProjector } from "../../browser/projector.js";
import { drawSight, gendersAboard, heardIn, manifestOf, weatherOf } from "./sight.js";

const counted = ({ length }, noun) => `${length} ${noun}${length === 1 ? "" : "s"}`;

function facts(state) {
  if (!state.sight) return [];
  const { world, sight } = state;
  const saved = world.species.filter((_, species) => gendersAboard(state, species).length === 2).length;
  return [
    element("h2", [weatherOf(state)]),
    element("p", [`In Noah's sight: ${counted(sight.animals, "free animal")} and ${counted(sight.people, "helper")}.`]),
    element("p", [`He hears ${heardIn(state) || "nothing"}.`], { style: "height: 4.05em; overflow: hidden; font-size: 1.3em; color: #b3261e" }),
    ...(state.scene || world.herds ? [] : [element("h2", [`${saved} of ${world.species.length} species are saved`]), manifestOf(state)]),
  ];
}

startProjector({ draw: (state) => state.sight && drawSight(byId("map"), state, state.sight.at), facts });
