<template>
  <section class="noah-numbers noah-card" aria-label="Readings">
    <dl>
      <template v-for="[name, fact] in facts"><dt class="noah-clipped" :title="name">{{ name }}</dt><dd>{{ fact }}</dd></template>
    </dl>
    <div v-for="{name, value, good} in gauges" :key="name" class="noah-gauge" role="meter" :aria-label="name"
      aria-valuemin="0" aria-valuemax="1" :aria-valuenow="value.toFixed(2)">
      <span>{{ name }}</span>
      <span class="noah-gauge-track">
        <i :class="{harmful: value < good[0] || value > good[1]}" :style="{width: percent(value)}"></i>
        <b v-for="limit in good.filter((end) => end % 1)" :style="{left: percent(limit)}"></b>
      </span>
      <span>{{ value.toFixed(2) }}</span>
    </div>
  </section>
</template>

<script>
import { combined, shared } from "../../browser/shared.js";

export default combined(shared, { methods: { percent: (share) => `${100 * share}%` } });
</script>
