// The numbers of the inspected agent that can be edited.

export const Numbers = {
  props: ["inspection", "tell"],
  data: () => ({ held: null }), // the field that is in use, which a running model must not write into
  methods: {
    hold(name, { target }) {
      this.held = { name, agent: this.inspection.agent, text: target.value, first: target.value };
    },
    send() {
      const { name, agent, text, first } = this.held ?? {};
      this.held = null;
      if (text !== first) this.tell("edit", agent, name, text);
    },
  },
  template: `
    <div class="noah-edits">
      <label v-for="(value, name) in inspection.numbers" :key="name">
        <span class="noah-clipped" :title="name">{{ name }}</span>
        <input type="text" :aria-label="'Edit ' + name" :value="held && held.name === name ? held.text : value" @focus="hold(name, $event)"
          @input="held.text = $event.target.value" @keydown.enter="$event.target.blur()" @blur="send">
      </label>
    </div>`,
};
