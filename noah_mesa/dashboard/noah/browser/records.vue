<template>
  <section class="noah-records noah-card">
    <div class="noah-row">
      <nav aria-label="Records">
        <button v-for="name in ['Manifest', 'Events']" :aria-current="name === page ? 'page' : null" @click="turnTo(name)">{{ name }}</button>
      </nav>
      <template v-if="page === 'Manifest'">
        <input class="noah-grow" type="search" v-model="search" placeholder="Find" aria-label="Find a species">
        <select v-model="filter" aria-label="Species to list"><option v-for="(_, name) in filters">{{ name }}</option></select>
      </template>
    </div>
    <template v-if="page === 'Manifest'">
      <div class="noah-berths noah-hint"><span>Species</span><span>Population</span><span>Male</span><span>Female</span></div>
      <div key="manifest" class="noah-scroll" :style="{'--row': `${ROW_PIXELS}px`}" @scroll="scrolled = $event.target.scrollTop">
        <div :style="{height: `${listed.length * ROW_PIXELS}px`, paddingTop: `${first * ROW_PIXELS}px`}">
          <button v-for="species in listed.slice(first, first + 40)" :key="species" class="noah-berths"
            title="Show it on the map" :aria-pressed="String(isMarked(species))" @click="mark(species, $event)">
            <span>{{ world.names[species] }}</span><span>{{ thousands(world.populations[species]) }}</span>
            <span v-for="letter in berthsOf(species)" :class="`berth-${letter}`">{{ words[letter] }}</span>
          </button>
        </div>
        <p v-if="!listed.length" class="noah-hint">No such species.</p>
      </div>
    </template>
    <div v-else key="events" class="noah-scroll" tabindex="0" aria-label="The latest events">
      <p v-for="event in feed" class="noah-event" :class="event.kind"><span>{{ event.turn }}</span>{{ event.text }}</p>
      <p v-if="known_to !== null" class="noah-hint">Through one person's eye, only its own deeds are listed.</p>
      <p v-else-if="!feed.length" class="noah-hint">Nothing has happened yet.</p>
    </div>
    <!-- Not in the inspector, which would cover some of the very animals. -->
    <div v-if="marked" class="noah-marked" role="region" aria-label="Marked species">
      <div class="noah-grow">
        <h3>{{ marked.title }}</h3>
        <span v-for="[name, fact] in marked.facts"><small>{{ name }}:</small>{{ ` ${fact}. ` }}</span>
      </div>
      <button aria-label="Show all species" @click="tell('unmark')"><i class="mdi mdi-close" aria-hidden="true"></i></button>
    </div>
  </section>
</template>

<script>
import { combined, shared } from "../../browser/shared.js";
import { IS_TOUCH } from "../../browser/touch.js";

// Only the rows in view exist, so that hundreds of species cost no more than a few.
export default combined(shared, {
  data: () => ({ page: "Manifest", search: "", filter: "all", scrolled: 0, ROW_PIXELS: IS_TOUCH ? 36 : 22 }),
  computed: {
    // The letters are those of play/scoreboard.py.
    words: () => ({ a: "● aboard", w: "◐ on the way", s: "○ missing", n: "○ unseen" }),
    filters: () => ({ all: /./, saved: /aa/, unsaved: /[^a]/, half: /a[^a]|[^a]a/, "on the way": /w/, unseen: /nn/ }),
    listed() {
      const { names } = this.world;
      const search = this.search.trim().toLowerCase();
      return [...names.keys()].filter(
        (species) => names[species].toLowerCase().includes(search) && this.filters[this.filter].test(this.berthsOf(species)),
      );
    },
    first() {
      return Math.max(0, Math.min(Math.floor(this.scrolled / this.ROW_PIXELS), this.listed.length) - 5);
    },
  },
  methods: {
    berthsOf(species) {
      return this.manifest.slice(2 * species, 2 * species + 2);
    },
    isMarked(species) {
      return species === this.marked?.number;
    },
    // A second click lets it go, but not that of a double click.
    mark(species, { detail: clicks }) {
      if (this.isMarked(species) && clicks < 2) this.tell("unmark");
      else this.tell("focus", "species", species);
    },
    turnTo(page) {
      if (page !== this.page) Object.assign(this, { page, scrolled: 0 });
    },
  },
});
</script>
