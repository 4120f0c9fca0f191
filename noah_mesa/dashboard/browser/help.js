// The header's button that explains the game.

const Help = {
  props: ["rules"],
  methods: { thousands },
  template: `
    <div>
      <button @click="$refs.dialog.showModal()"><i class="mdi mdi-help-circle-outline" aria-hidden="true"></i> How it works</button>
      <dialog ref="dialog" aria-label="How it works">
        <h2>How it works</h2>
        <ol>
          <li>Helpers set out from the Ark to find animals. Each sees {{ rules.sight }} km, and can lead {{ rules.flock }} at once.</li>
          <li>A species scores <b>100</b> with a male and a female aboard, and <b>1</b> with only one. Genders show only from close by.</li>
          <li>Helpers cannot talk. They may send one byte a turn to those in sight.</li>
          <li>Nobody knows when the flood comes, but it rains for the last {{ thousands(rules.warning) }} turns.
            If the flood catches a single helper away from the Ark, the score is <b>0</b>.</li>
        </ol>
        <p><b>Watch</b> one game, <b>compare</b> two strategies in one world, or <b>explore</b> how a parameter changes the score.</p>
        <p>On the map: drag, scroll and click. With the keyboard: arrows pan, + and − zoom, 0 shows it all,
          Enter inspects what is nearest to the middle, and Escape lets go.</p>
        <form method="dialog"><button class="noah-primary">Close</button></form>
      </dialog>
    </div>`,
};
