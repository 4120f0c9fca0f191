// The header's button that explains the game. `rules` comes from play/help.py.

const Help = {
  props: ["rules"],
  methods: {
    thousands,
    listed: (values) => Object.entries(values).map(([name, value]) => `${name} = ${value}`).join(", "),
  },
  template: `
    <div>
      <button @click="$refs.dialog.showModal()"><i class="mdi mdi-help-circle-outline" aria-hidden="true"></i> How it works</button>
      <dialog ref="dialog" class="noah-help" aria-label="How it works">
        <form method="dialog" class="noah-row"><h2 class="noah-grow">How it works</h2><button class="noah-primary">Close</button></form>
        <p>Helpers set out from the Ark to find animals, on a map {{ thousands(rules.map_size) }} km wide.
          A species scores <b>100</b> with a male and a female aboard, and <b>1</b> with only one.
          Nobody knows when the flood comes, but it rains for the last {{ thousands(rules.rain_warning) }} turns.
          If the flood catches a single helper away from the Ark, the score is <b>0</b>.</p>
        <h3>The model</h3>
        <p>It is agent-based: nobody directs the team. Each helper decides alone, by its <b>strategy</b>, from what it has
          seen and heard. The <b>seed</b> decides all chance, so the same seed gives the same game. A turn has five steps:</p>
        <ol>
          <li><b>Signal.</b> Each person sees {{ rules.sight }} km, and genders only in its own cell.
            <template v-if="rules.signals">It cannot talk, but may send one byte (0 to 255) to those in sight.</template>
            <template v-else>In this game nobody hears the bytes that are sent.</template></li>
          <li><b>Move.</b> Each helper walks up to {{ rules.speed }} km. Noah stays on the Ark.</li>
          <li><b>Unload.</b> On the Ark a helper's flock goes aboard, and it sees what is there. Spare animals leave the game.</li>
          <li><b>Take and release.</b> Each helper chooses among the animals in its cell, and leads at most {{ rules.flock_size }}.</li>
          <li><b>Animals.</b> With a chance of {{ rules.animal_move_probability }}, each free one moves to the least crowded cell beside it.</li>
        </ol>
        <h3>What-ifs in this game</h3>
        <p v-for="{about, values} in rules.what_ifs">{{ about }} <small>{{ listed(values) }}</small></p>
        <p v-if="!rules.what_ifs.length">None is on. Each changes how the world works: find them in Set up, under Rules and what-ifs.</p>
        <h3>The page</h3>
        <p><b>Watch</b> one game, <b>compare</b> two strategies in one world, or <b>explore</b> how a parameter changes the score.</p>
        <p>On the map: drag, scroll and click. With the keyboard: arrows pan, + and − zoom, 0 shows it all,
          Enter inspects what is nearest to the middle, and Escape lets go.</p>
        <p><b>Be a helper</b> to play yourself. You walk toward the mouse, or steer with the arrows. S is Stay and H is Go home.
          After either, and whenever you land on the Ark, click the map to set off again.
          <b>Helper's eye</b> hides all that your helper cannot know.</p>
      </dialog>
    </div>`,
};
