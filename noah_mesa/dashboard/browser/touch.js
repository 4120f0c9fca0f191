// What the parts do differently for a finger, or on a phone.

export const IS_TOUCH = matchMedia("(pointer: coarse)").matches;

// Only a phone's page scrolls for it. Any other has all its parts in view, and must stay still.
export function bringIntoView(element) {
  if (element && getComputedStyle(element).getPropertyValue("--phone")) element.scrollIntoView({ block: "nearest" });
}

// For a part that shows its `inspection` in `$refs.inspector`.
export const inspecting = {
  watch: {
    "inspection.title"() {
      this.$nextTick(() => this.inspectsSteered || bringIntoView(this.$refs.inspector));
    },
  },
};

const SLIDE_PIXELS = 8;

// A slider jumps to any finger that lands on it, even one that only means to scroll the page.
// So its change is held back until the finger has lifted or gone sideways. Give this each `pointerdown`.
export function steadySlider({ target: slider, pointerType, clientX, clientY }) {
  if (pointerType !== "touch" || slider.type !== "range") return;
  const [before, grip] = [slider.value, new AbortController()];
  const listen = (name, listener) => addEventListener(name, listener, { capture: true, signal: grip.signal });
  let wanted = null;
  const allow = () => {
    grip.abort();
    if (wanted === null) return;
    slider.value = wanted;
    slider.dispatchEvent(new Event("input"));
  };
  listen("input", (event) => {
    event.stopPropagation();
    wanted = slider.value;
  });
  listen("pointermove", (event) => Math.abs(event.clientX - clientX) > Math.max(SLIDE_PIXELS, Math.abs(event.clientY - clientY)) && allow());
  listen("pointerup", allow);
  listen("pointercancel", () => {
    grip.abort();
    slider.value = before;
  });
}
