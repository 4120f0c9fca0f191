<template>
  <section class="noah-observed noah-row" aria-label="Observed data">
    <p v-if="problem" class="noah-grow noah-problem" role="alert">{{ problem }}</p>
    <p v-else class="noah-grow noah-hint" role="status">{{ words }}</p>
    <button @click="tell('remove')">{{ problem ? "Dismiss" : "Remove" }}</button>
  </section>
</template>

<script>
import { combined, shared } from "./shared.js";

export default combined(shared);
</script>
