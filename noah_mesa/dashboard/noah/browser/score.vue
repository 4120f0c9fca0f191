<template>
  <section class="noah-score" :class="{'noah-card': !strategy}" :aria-label="`Score ${strategy}`">
    <div class="noah-points">
      <h2 v-if="strategy" class="noah-grow">{{ strategy }}</h2>
      <span>{{ scoreboard.flooded ? "Score" : "Points aboard" }}</span>
      <b>{{ thousands(scoreboard.score) }} of {{ thousands(scoreboard.most) }}</b>
    </div>
    <div class="noah-fates-bar" aria-hidden="true">
      <i v-for="(label, fate) in fates" :class="fate" :style="{flexGrow: scoreboard[fate]}"></i>
    </div>
    <div class="noah-fates">
      <span v-for="(label, fate) in fates"><i :class="fate"></i><b>{{ scoreboard[fate] }}</b> {{ label }}</span>
    </div>
    <div v-if="shares.length" class="noah-shares" role="group" aria-label="Measured shares">
      <span v-for="[label, percent] in shares"><b>{{ percent }}%</b> {{ label }}</span>
    </div>
    <p v-if="scoreboard.stranded.length" class="noah-problem" role="status">
      Stranded: {{ stranded }}. The {{ thousands(scoreboard.aboard) }} points aboard are lost.
    </p>
    <p v-else-if="scoreboard.known_to !== null" class="noah-hint">
      {{ scoreboard.known_to ? `As far as helper ${scoreboard.known_to} knows.` : "As far as Noah knows." }}
      Animals on the way: {{ scoreboard.carried }}.
    </p>
    <p v-else class="noah-hint">
      {{ scoreboard.flooded ? "Everyone got home." : `Animals on the way: ${scoreboard.carried}.` }}
      Ground searched: {{ Math.round(100 * scoreboard.searched) }}%.
    </p>
  </section>
</template>

<script>
import { combined, shared } from "../../browser/shared.js";

export default combined(shared, {
  computed: {
    fates: () => ({ saved: "species saved", half: "half saved", missed: "seen, none aboard", unseen: "never seen" }),
    stranded() {
      const ids = this.scoreboard.stranded;
      const more = ids.length > 8 ? ` and ${ids.length - 8} more` : "";
      return `helper${ids.length > 1 ? "s" : ""} ${ids.slice(0, 8).join(", ")}${more}`;
    },
  },
});
</script>
