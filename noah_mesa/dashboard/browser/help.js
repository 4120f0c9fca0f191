// The header's button that explains the model. Each block is a heading, a paragraph or a list.

// **Stars** mark what is bold. The text is never taken for HTML.
const Words = {
  props: ["text"],
  template: `<span><component v-for="(piece, i) in text.split('**')" :key="i" :is="i % 2 ? 'b' : 'span'">{{ piece }}</component></span>`,
};

export const Help = {
  props: ["blocks"],
  components: { Words },
  template: `
    <div>
      <button @click="$refs.dialog.showModal()"><i class="mdi mdi-help-circle-outline" aria-hidden="true"></i> <span class="noah-caption">How it works</span></button>
      <dialog ref="dialog" class="noah-help" aria-label="How it works">
        <form method="dialog" class="noah-row"><h2 class="noah-grow">How it works</h2><button class="noah-primary">Close</button></form>
        <template v-for="block in blocks">
          <ol v-if="Array.isArray(block)"><li v-for="item in block"><Words :text="item"></Words></li></ol>
          <h3 v-else-if="block.startsWith('# ')">{{ block.slice(2) }}</h3>
          <p v-else><Words :text="block"></Words></p>
        </template>
      </dialog>
    </div>`,
};
