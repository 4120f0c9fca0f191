<template>
  <section class="noah-numbers noah-card noah-scroll" aria-label="Reporters">
    <dl>
      <template v-for="[name, value] in reported"><dt>{{ name }}</dt><dd>{{ value }}</dd></template>
    </dl>
    <p v-if="!reported.length" class="noah-hint">To see numbers here, give the model a DataCollector with model reporters.</p>
  </section>
</template>

<script>
import { combined, shared } from "../../browser/shared.js";

export default combined(shared);
</script>
