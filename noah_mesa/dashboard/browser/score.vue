<template>
  <section class="noah-score" :class="{'noah-card': !strategy}" :aria-label="`Score ${strategy}`">
    <div class="noah-points">
      <h2 v-if="strategy" class="noah-grow noah-clipped">{{ strategy }}</h2>
      <span>{{ ledger.flooded ? "Score" : "Points aboard" }}</span>
      <b>{{ thousands(ledger.score) }} of {{ thousands(ledger.most) }}</b>
    </div>
    <div class="noah-fates-bar" aria-hidden="true">
      <i v-for="(label, fate) in fates" :class="fate" :style="{flexGrow: ledger[fate]}"></i>
    </div>
    <div class="noah-fates">
      <span v-for="(label, fate) in fates"><i :class="fate"></i><b>{{ ledger[fate] }}</b> {{ label }}</span>
    </div>
    <div v-if="rings.length" class="noah-rings" role="group" aria-label="Animals inside each ring">
      <span v-for="[km, percent] in rings"><b>{{ percent }}%</b> within {{ km }} km</span>
    </div>
    <p v-if="ledger.stranded.length" class="noah-problem" role="status">
      Stranded: {{ stranded }}. The {{ thousands(ledger.aboard) }} points aboard are lost.
    </p>
    <p v-else class="noah-hint">
      {{ ledger.flooded ? "Everyone got home." : `Animals on the way: ${ledger.carried}.` }}
      Ground searched: {{ Math.round(100 * ledger.searched) }}%.
    </p>
  </section>
</template>

<script>
const part = combined(shared, {
  computed: {
    fates: () => ({ saved: "species saved", half: "half saved", missed: "seen, none aboard", unseen: "never seen" }),
    stranded() {
      const ids = this.ledger.stranded;
      const more = ids.length > 8 ? ` and ${ids.length - 8} more` : "";
      return `helper${ids.length > 1 ? "s" : ""} ${ids.slice(0, 8).join(", ")}${more}`;
    },
  },
});
</script>
